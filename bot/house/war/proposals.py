"""Asks to change the house rules, and the referees who decide them."""

from dataclasses import asdict, replace
from datetime import timedelta
from math import ceil

from bot.games.war.rules import Rules
from bot.house.accounts.players import enrol, is_referee, referees
from bot.house.transaction import Transaction
from bot.house.war import games
from bot.model import war
from bot.model.outcomes import Reason, RefusedError
from bot.model.people import NOBODY, Account, Origin, Person, Place, Platform
from bot.model.platforms import PUBLISHER
from bot.model.repo_tasks import PublishRuleset
from bot.model.war import Build, Proposal, ProposalNews, ProposalStatus
from bot.records.graphemes import cut
from bot.records.ids import GUEST_HANDLE
from bot.records.war.shape import ASK_LIMITS
from bot.records.war.state import ASKS_KEPT, Ask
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
    return await _weigh(tx, account, proposal)


async def revert(tx: Transaction, origin: Origin, command: war.Revert) -> ProposalNews:
    account, text = await _log_ask(tx, origin, "revert-build", command.text)
    house_rules, number = tx.tables.house_rules, command.build
    if number is None or number > (await house_rules.in_force())[0]:
        raise RefusedError(Reason.NO_SUCH_BUILD)
    rules = (await house_rules.builds(1, number))[0].rules if number else Rules()
    proposal = Proposal(0, origin.person, origin.place, text, asdict(rules), number)
    return await _weigh(tx, account, proposal)


async def undo(tx: Transaction, origin: Origin, command: war.Undo) -> ProposalNews:
    number, _ = await tx.tables.house_rules.in_force()
    if not number:
        raise RefusedError(Reason.NOTHING_TO_UNDO)
    return await revert(tx, origin, war.Revert(command.text, number - 1))


async def decide(tx: Transaction, origin: Origin, command: war.Decide) -> ProposalNews:
    house_rules = tx.tables.house_rules
    if not is_referee(tx, origin.person):
        raise RefusedError(Reason.NOT_A_REF)
    number = await _only_one(tx, command) if command.number is None else command.number
    if not (equal := await house_rules.equal_to(number)):
        raise RefusedError(Reason.NO_SUCH_PROPOSAL)
    first = equal[0]
    if command.is_approved and first.changes is None:
        raise RefusedError(Reason.ONLY_A_WISH)
    if command.is_approved:
        news = await _apply(tx, first)
    else:
        news = ProposalNews(first, ProposalStatus.REJECTED, (await house_rules.in_force())[1])
    if news.fate is not ProposalStatus.APPLIED:
        await _close(tx, equal, replace(news, joins=first.number))
    return news


async def _only_one(tx: Transaction, command: war.Decide) -> int:
    waiting = await tx.tables.house_rules.waiting(2)
    if command.is_approved:
        waiting = [each for each in waiting if each.changes is not None] or waiting
    if not waiting:
        raise RefusedError(Reason.NO_SUCH_PROPOSAL)
    if len(waiting) > 1:
        raise RefusedError(Reason.WHICH_PROPOSAL, limit=waiting[0].number)
    return waiting[0].number


async def _close(tx: Transaction, proposals: list[Proposal], news: ProposalNews) -> None:
    """Take proposals off the list, and tell each author once, unless it is they who acted."""
    told = {tx.origin.person.uid} if tx.origin else set()
    for proposal in proposals:
        await tx.tables.house_rules.close_proposal(proposal.number)
        if proposal.author.uid not in told:
            told.add(proposal.author.uid)
            await tx.tell(proposal.place, replace(news, proposal=proposal), [proposal.author])


async def show_rules(tx: Transaction, origin: Origin, command: war.ShowRules) -> war.RulesShown:
    number, rules = await tx.tables.house_rules.in_force()
    has_referees = bool(referees(tx)) or is_referee(tx, origin.person)
    return war.RulesShown(rules, number, has_referees or tx.settings.war.admin == "anyone")


async def show_builds(tx: Transaction, origin: Origin, command: war.ShowBuilds) -> war.BuildsShown:
    newest, _ = await tx.tables.house_rules.in_force()
    size, page, pages = _paged(tx, origin, command.page, newest)
    builds = [
        replace(each, author=await _as_known_in(tx, origin.place, each.author, each.league))
        for each in await tx.tables.house_rules.builds(size, newest - (page - 1) * size)
    ]
    return war.BuildsShown(builds, page, pages)


async def show_proposals(
    tx: Transaction, origin: Origin, command: war.ShowProposals
) -> war.ProposalsShown:
    house_rules, is_for_ref = tx.tables.house_rules, is_referee(tx, origin.person)
    league, is_wishes_only = None if is_for_ref else origin.place.league, command.is_wishes_only
    total = await house_rules.count_waiting(league, is_wishes_only)
    size, page, pages = _paged(tx, origin, command.page, total)
    waiting = await house_rules.waiting(size, league, (page - 1) * size, is_wishes_only)
    own = [each.number for each in waiting if origin.person.is_same(each.author)]
    waiting = [
        replace(each, author=await _as_known_in(tx, origin.place, each.author, each.place.league))
        for each in waiting
    ]
    has_referees = is_for_ref or bool(referees(tx))
    return war.ProposalsShown(
        waiting, total, is_for_ref, page, pages, is_wishes_only, has_referees, own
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
    if not (waiting := await tx.tables.house_rules.count_waiting()):
        return
    for referee in referees(tx):
        await tx.tell(Place(referee.platform, ""), war.RefsDigest(waiting), [referee])
    await tx.tables.jobs.set(DIGEST, Platform.HOUSE, tx.now + _BETWEEN_DIGESTS)


async def forget_author(tx: Transaction, person: Person) -> None:
    house_rules = tx.tables.house_rules
    builds = await house_rules.builds_by(person.uid)
    for build in builds:
        await house_rules.save_build(replace(build, author=NOBODY, handle=GUEST_HANDLE), None)
    if builds and tx.settings.bluesky.is_on:
        await tx.queue_repo_task(PublishRuleset(), _LANE)


async def _log_ask(tx: Transaction, origin: Origin, kind: str, text: str) -> tuple[Account, str]:
    account, state = await games.state_of(tx, origin)
    text = cut(text, *ASK_LIMITS)
    state.asks = [Ask(kind, text, tx.now), *state.asks][:ASKS_KEPT]
    await games.save(tx, account, state)
    return account, text


async def _weigh(tx: Transaction, account: Account, proposal: Proposal) -> ProposalNews:
    tables = tx.tables
    _, rules = await tables.house_rules.in_force()
    if proposal.changes is not None:
        if rules.changed(proposal.changes) == rules or is_referee(tx, proposal.author):
            return await _apply(tx, proposal)
        if tx.settings.war.admin == "anyone":
            # By DID, so that linking two accounts does not double the allowance.
            if await tables.events.tally(f"build {account.did}", tx.now + _BETWEEN_CHANGES) > 1:
                raise RefusedError(Reason.ONE_CHANGE_AN_HOUR)
            return await _apply(tx, proposal)
    proposal = await tables.house_rules.add_proposal(proposal, account.id, ASKS_KEPT)
    await tables.jobs.set(DIGEST, Platform.HOUSE, tx.now + _FIRST_DIGEST_AFTER, unless_set=True)
    first, *_ = await tables.house_rules.equal_to(proposal.number)
    return ProposalNews(
        replace(proposal, wanted_by=first.wanted_by),
        ProposalStatus.WISHED if proposal.changes is None else ProposalStatus.WAITING,
        rules,
        joins=first.number,
        has_referees=bool(referees(tx)) or is_referee(tx, proposal.author),
    )


async def _apply(tx: Transaction, proposal: Proposal) -> ProposalNews:
    house_rules, author = tx.tables.house_rules, proposal.author
    number, before = await house_rules.in_force()
    rules = before.changed(proposal.changes or {})
    if rules == before:
        return ProposalNews(proposal, ProposalStatus.NEEDLESS, before)
    handle = (await enrol(tx, author)).handle if tx.on(author).has_dids else GUEST_HANDLE
    league = proposal.place.league
    build = Build(number + 1, rules, before, author, handle, tx.now, proposal.reverts_to, league)
    await house_rules.save_build(build, author.uid)
    if tx.settings.bluesky.is_on:
        await tx.queue_repo_task(PublishRuleset(), _LANE)
        await tx.tell(Place(PUBLISHER, _LANE), war.BuildAnnounced(build))
    news = ProposalNews(proposal, ProposalStatus.APPLIED, before, build.number)
    await _close(tx, await house_rules.needless(), news)
    return news
