"""Asks to change the house's rules or a server's, and the referees who decide them."""

from dataclasses import asdict, replace
from datetime import timedelta
from math import ceil

from bot.games.war.rules import Rules
from bot.house.accounts.players import enrol, is_referee, referees
from bot.house.transaction import Transaction
from bot.house.war import games, rulebooks
from bot.model import war
from bot.model.outcomes import Reason, RefusedError
from bot.model.people import NOBODY, Account, Origin, Person, Place, Platform
from bot.model.platforms import PUBLISHER
from bot.model.repo_tasks import PublishRuleset
from bot.model.war import Build, Proposal, ProposalNews, ProposalStatus, RulesOwner
from bot.records.graphemes import cut
from bot.records.ids import GUEST_HANDLE
from bot.records.war.shape import ASK_LIMITS
from bot.records.war.state import ASKS_KEPT, Ask
from bot.store.war import Rulebook
from bot.text.plain.names import FROM_ELSEWHERE

DIGEST = "war-digest"
_LANE = "ruleset"
_BETWEEN_CHANGES = timedelta(hours=1)
_FIRST_DIGEST_AFTER = timedelta(minutes=10)
_BETWEEN_DIGESTS = timedelta(days=1)
_PAGE, _PAGE_OF_A_POST = 8, 3


async def propose(tx: Transaction, origin: Origin, command: war.Propose) -> ProposalNews:
    account, text = await _log_ask(tx, origin, "proposal", command.text)
    proposal = Proposal(0, origin.person, origin.place, text, command.changes)
    return await _weigh(tx, origin, account, proposal, command.is_for_house)


async def revert(tx: Transaction, origin: Origin, command: war.Revert) -> ProposalNews:
    account, text = await _log_ask(tx, origin, "revert-build", command.text)
    book, number = await rulebooks.in_use(tx, origin, command.is_for_house), command.build
    if number is None or number > (await book.in_force())[0]:
        raise RefusedError(Reason.NO_SUCH_BUILD)
    rules = (await book.builds(1, number))[0].rules if number else Rules()
    proposal = Proposal(0, origin.person, origin.place, text, asdict(rules), number)
    return await _weigh(tx, origin, account, proposal, command.is_for_house)


async def undo(tx: Transaction, origin: Origin, command: war.Undo) -> ProposalNews:
    number, _ = await (await rulebooks.in_use(tx, origin, command.is_for_house)).in_force()
    if not number:
        raise RefusedError(Reason.NOTHING_TO_UNDO)
    back = war.Revert(command.text, number - 1, is_for_house=command.is_for_house)
    return await revert(tx, origin, back)


async def choose(
    tx: Transaction, origin: Origin, command: war.ChooseRules
) -> war.RulesChosen | ProposalNews:
    if not rulebooks.is_manager(origin):
        raise RefusedError(Reason.NOT_A_RULES_MANAGER)
    house = tx.tables.house_rules
    own = house.of(origin.place.community)
    was_own = await own.is_kept()
    if not command.is_own:
        dropped = await own.count_waiting()
        await own.give_up()
        return war.RulesChosen((await house.in_force())[1], False, was_own, dropped)
    if not was_own:
        await _take_up(tx, origin)
    if command.changes:
        news = await _apply(tx, own, Proposal(0, origin.person, origin.place, "", command.changes))
        if news.fate is ProposalStatus.APPLIED:
            return replace(news, has_taken_up=not was_own)
    return war.RulesChosen((await own.in_force())[1], True, not was_own)


async def _take_up(tx: Transaction, origin: Origin) -> Rulebook:
    """A server's rules begin as the house's, so that taking them up changes no game."""
    house, person, place = tx.tables.house_rules, origin.person, origin.place
    own = house.of(place.community)
    await own.keep()
    (number, before), (_, rules) = await own.in_force(), await house.in_force()
    if rules != before:
        build = Build(number + 1, rules, before, person, GUEST_HANDLE, tx.now, None, place.league)
        await own.save_build(replace(build, community=own.community, is_copy=True), person.uid)
    return own


async def decide(tx: Transaction, origin: Origin, command: war.Decide) -> ProposalNews:
    book, number = await rulebooks.in_use(tx, origin, command.is_for_house), command.number
    if number is not None:
        # A button outlives its server's choice of rules, so the proposal says whose it is.
        holder = await book.holding(number)
        if holder and holder.community in ("", origin.place.community):
            book = holder
        elif rulebooks.is_manager(origin) or is_referee(tx, origin.person):
            raise RefusedError(Reason.NO_SUCH_PROPOSAL)
    if not rulebooks.may_decide(tx, origin, book):
        of_house = Reason.NOT_A_HOUSE_REF if rulebooks.is_manager(origin) else Reason.NOT_A_REF
        raise RefusedError(Reason.NOT_A_SERVER_REF if book.community else of_house)
    number = await _only_one(book, command) if number is None else number
    if not (equal := await book.equal_to(number)):
        raise RefusedError(Reason.NO_SUCH_PROPOSAL)
    first = equal[0]
    if command.is_approved and first.changes is None:
        raise RefusedError(Reason.ONLY_A_WISH)
    if command.is_approved:
        news = await _apply(tx, book, first)
    else:
        news = ProposalNews(first, ProposalStatus.REJECTED, (await book.in_force())[1])
    if news.fate is not ProposalStatus.APPLIED:
        await _close(tx, book, equal, replace(news, joins=first.number))
    return replace(news, owner=await rulebooks.owner_seen_from(origin.place, book))


async def _only_one(book: Rulebook, command: war.Decide) -> int:
    waiting = await book.waiting(2)
    if command.is_approved:
        waiting = [each for each in waiting if each.changes is not None] or waiting
    if not waiting:
        raise RefusedError(Reason.NO_SUCH_PROPOSAL)
    if len(waiting) > 1:
        raise RefusedError(Reason.WHICH_PROPOSAL, limit=waiting[0].number)
    return waiting[0].number


async def _close(
    tx: Transaction, book: Rulebook, proposals: list[Proposal], news: ProposalNews
) -> None:
    """Take proposals off the list, and tell each author once, unless it is they who acted."""
    told = {tx.origin.person.uid} if tx.origin else set()
    for proposal in proposals:
        await book.close_proposal(proposal.number)
        if proposal.author.uid not in told:
            told.add(proposal.author.uid)
            owner = await rulebooks.owner_seen_from(proposal.place, book)
            theirs = replace(news, proposal=proposal, owner=owner)
            await tx.tell(proposal.place, theirs, [proposal.author])


async def show_rules(tx: Transaction, origin: Origin, command: war.ShowRules) -> war.RulesShown:
    book = await rulebooks.in_use(tx, origin, command.is_for_house)
    number, rules = await book.in_force()
    return war.RulesShown(
        rules,
        number,
        rulebooks.has_referees(tx, origin, book) or tx.settings.war.admin == "anyone",
        owner=await rulebooks.owner_seen_from(origin.place, book),
        is_for_manager=rulebooks.is_manager(origin),
    )


async def show_builds(tx: Transaction, origin: Origin, command: war.ShowBuilds) -> war.BuildsShown:
    book = await rulebooks.in_use(tx, origin, command.is_for_house)
    newest, _ = await book.in_force()
    size, page, pages = _paged(tx, origin, command.page, newest)
    builds = [
        replace(each, author=await _as_known_in(tx, origin.place, each.author, each.league))
        for each in await book.builds(size, newest - (page - 1) * size)
    ]
    owner = await rulebooks.owner_seen_from(origin.place, book)
    return war.BuildsShown(builds, page, pages, owner=owner)


async def show_proposals(
    tx: Transaction, origin: Origin, command: war.ShowProposals
) -> war.ProposalsShown:
    book = await rulebooks.in_use(tx, origin, command.is_for_house)
    is_for_ref = rulebooks.may_decide(tx, origin, book)
    league, is_wishes_only = None if is_for_ref else origin.place.league, command.is_wishes_only
    total = await book.count_waiting(league, is_wishes_only)
    size, page, pages = _paged(tx, origin, command.page, total)
    waiting = await book.waiting(size, league, (page - 1) * size, is_wishes_only)
    own = [each.number for each in waiting if origin.person.is_same(each.author)]
    waiting = [
        replace(each, author=await _as_known_in(tx, origin.place, each.author, each.place.league))
        for each in waiting
    ]
    has_other_list = book.community and is_referee(tx, origin.person)
    return war.ProposalsShown(
        waiting,
        total,
        is_for_ref,
        page,
        pages,
        is_wishes_only,
        rulebooks.has_referees(tx, origin, book),
        own,
        owner=await rulebooks.owner_seen_from(origin.place, book),
        waiting_at_house=await tx.tables.house_rules.count_waiting() if has_other_list else 0,
    )


def _paged(tx: Transaction, origin: Origin, page: int, total: int) -> tuple[int, int, int]:
    """Return a page's size, the nearest page that there is, and how many there are."""
    size = _PAGE_OF_A_POST if tx.on(origin.place).is_public else _PAGE
    pages = max(1, ceil(total / size))
    return size, min(max(page, 1), pages), pages


async def _as_known_in(tx: Transaction, here: Place, author: Person, league: str | None) -> Person:
    """A handle is public, and any other name is shown only where it was given."""
    can = tx.on(author)
    if league == here.league or can.has_dids or author == NOBODY:
        return author
    if league is None and author.platform is here.platform:
        nickname = await tx.tables.accounts.nickname(here.league, author)
        if not can.has_servers or nickname == author.name:
            return author
    return replace(NOBODY, name=FROM_ELSEWHERE)


async def send_digest(tx: Transaction, subject: str) -> None:
    book = tx.tables.house_rules.of(subject.partition(" ")[2])
    if not (waiting := await book.count_waiting()):
        return
    if book.community:
        # We cannot list a server's managers. Its channel is told once, and nobody is called.
        [first] = await book.waiting(1)
        await tx.tell(first.place, war.RefsDigest(waiting, owner=RulesOwner.SERVER))
        return
    for referee in referees(tx):
        await tx.tell(Place(referee.platform, ""), war.RefsDigest(waiting), [referee])
    await tx.tables.jobs.set(DIGEST, Platform.HOUSE, tx.now + _BETWEEN_DIGESTS)


async def forget_author(tx: Transaction, person: Person) -> None:
    house_rules = tx.tables.house_rules
    builds = await house_rules.builds_by(person.uid)
    for build in builds:
        await house_rules.save_build(replace(build, author=NOBODY, handle=GUEST_HANDLE), None)
    if tx.settings.bluesky.is_on and any(not build.community for build in builds):
        await tx.queue_repo_task(PublishRuleset(), _LANE)


async def _log_ask(tx: Transaction, origin: Origin, kind: str, text: str) -> tuple[Account, str]:
    account, state = await games.state_of(tx, origin)
    text = cut(text, *ASK_LIMITS)
    state.asks = [Ask(kind, text, tx.now), *state.asks][:ASKS_KEPT]
    await games.save(tx, account, state)
    return account, text


async def _weigh(
    tx: Transaction, origin: Origin, account: Account, proposal: Proposal, is_for_house: bool
) -> ProposalNews:
    tables, book = tx.tables, await rulebooks.in_use(tx, origin, is_for_house)
    owner = await rulebooks.owner_seen_from(origin.place, book)
    may_take_up = owner is RulesOwner.HOUSE and rulebooks.is_manager(origin) and not is_for_house
    _, rules = await book.in_force()
    if proposal.changes is not None:
        if rules.changed(proposal.changes) == rules or rulebooks.may_decide(tx, origin, book):
            return await _apply(tx, book, proposal)
        if tx.settings.war.admin == "anyone" and not book.community:
            if may_take_up:
                # A manager who sets up their server must not change every other's by accident.
                own = await _take_up(tx, origin)
                news = await _apply(tx, own, replace(proposal, reverts_to=None))
                return replace(news, has_taken_up=True)
            # By DID, so that linking two accounts does not double the allowance.
            if await tables.events.tally(f"build {account.did}", tx.now + _BETWEEN_CHANGES) > 1:
                raise RefusedError(Reason.ONE_CHANGE_AN_HOUR)
            return await _apply(tx, book, proposal)
    proposal = await book.add_proposal(proposal, account.id, ASKS_KEPT)
    job = f"{DIGEST} {book.community}".strip()
    wait = _BETWEEN_DIGESTS if book.community else _FIRST_DIGEST_AFTER
    await tables.jobs.set(job, Platform.HOUSE, tx.now + wait, unless_set=True)
    first, *_ = await book.equal_to(proposal.number)
    return ProposalNews(
        replace(proposal, wanted_by=first.wanted_by),
        ProposalStatus.WISHED if proposal.changes is None else ProposalStatus.WAITING,
        rules,
        joins=first.number,
        has_referees=rulebooks.has_referees(tx, origin, book),
        owner=owner,
        may_take_up=may_take_up and proposal.changes is not None,
    )


async def _apply(tx: Transaction, book: Rulebook, proposal: Proposal) -> ProposalNews:
    author, owner = proposal.author, await rulebooks.owner_seen_from(proposal.place, book)
    number, before = await book.in_force()
    rules = before.changed(proposal.changes or {})
    if rules == before:
        return ProposalNews(proposal, ProposalStatus.NEEDLESS, before, owner=owner)
    handle = (await enrol(tx, author)).handle if tx.on(author).has_dids else GUEST_HANDLE
    league = proposal.place.league
    build = Build(number + 1, rules, before, author, handle, tx.now, proposal.reverts_to, league)
    await book.save_build(replace(build, community=book.community), author.uid)
    if tx.settings.bluesky.is_on and not book.community:
        await tx.queue_repo_task(PublishRuleset(), _LANE)
        await tx.tell(Place(PUBLISHER, _LANE), war.BuildAnnounced(build))
    news = ProposalNews(proposal, ProposalStatus.APPLIED, before, build.number, owner=owner)
    await _close(tx, book, await book.needless(), news)
    return news
