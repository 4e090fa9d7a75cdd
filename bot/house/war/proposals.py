"""Asks to change the house rules, and the refs who decide them."""

from dataclasses import asdict, replace
from datetime import timedelta

from bot.games.war.rules import Rules
from bot.house.accounts.players import enrol
from bot.house.accounts.referees import is_ref, refs_on
from bot.house.transaction import Sitting
from bot.house.war import games
from bot.model import war
from bot.model.outcomes import Reason, RefusedError
from bot.model.people import NOBODY, Account, Origin, Person, Place, Platform
from bot.model.repo_tasks import PublishRuleset
from bot.model.war import Build, Fate, Proposal, ProposalNews
from bot.records.graphemes import cut
from bot.records.ids import GUEST_HANDLE
from bot.records.war.shape import ASK_LIMITS
from bot.records.war.state import ASKS_KEPT, Ask

DIGEST = "war-digest"
_LANE = "ruleset"
_BETWEEN_CHANGES = timedelta(hours=1)
_FIRST_DIGEST_AFTER = timedelta(minutes=10)
_BETWEEN_DIGESTS = timedelta(days=1)
_MOST_LISTED = 15


async def propose(sitting: Sitting, origin: Origin, command: war.Propose) -> ProposalNews:
    account, text = await _log_ask(sitting, origin, "proposal", command.text)
    proposal = Proposal(0, origin.person, origin.place, text, command.changes)
    return await _weigh(sitting, account, proposal)


async def revert(sitting: Sitting, origin: Origin, command: war.Revert) -> ProposalNews:
    account, text = await _log_ask(sitting, origin, "revert-build", command.text)
    house_rules, number = sitting.tables.house_rules, command.build
    if number is None or number > (await house_rules.in_force())[0]:
        raise RefusedError(Reason.NO_SUCH_BUILD)
    rules = (await house_rules.builds(1, number))[0].rules if number else Rules()
    proposal = Proposal(0, origin.person, origin.place, text, asdict(rules), number)
    return await _weigh(sitting, account, proposal)


async def decide(sitting: Sitting, origin: Origin, command: war.Decide) -> ProposalNews:
    house_rules = sitting.tables.house_rules
    if not is_ref(sitting.settings, origin.person):
        raise RefusedError(Reason.NOT_A_REF)
    if (proposal := await house_rules.proposal(command.number)) is None:
        raise RefusedError(Reason.NO_SUCH_PROPOSAL)
    if command.is_approved and proposal.changes is None:
        raise RefusedError(Reason.ONLY_A_WISH)
    await house_rules.close_proposal(proposal.number)
    if command.is_approved:
        news = await _apply(sitting, proposal)
    else:
        news = ProposalNews(proposal, Fate.REJECTED, (await house_rules.in_force())[1])
    if not origin.person.is_same(proposal.author):
        await sitting.tell(proposal.place, news, [proposal.author])
    return news


async def show_rules(sitting: Sitting, origin: Origin, command: war.ShowRules) -> war.RulesShown:
    number, rules = await sitting.tables.house_rules.in_force()
    return war.RulesShown(rules, number)


async def show_builds(sitting: Sitting, origin: Origin, command: war.ShowBuilds) -> war.BuildsShown:
    return war.BuildsShown(await sitting.tables.house_rules.builds(_MOST_LISTED))


async def show_proposals(
    sitting: Sitting, origin: Origin, command: war.ShowProposals
) -> war.ProposalsShown:
    house_rules = sitting.tables.house_rules
    waiting, total = await house_rules.waiting(_MOST_LISTED), await house_rules.count_waiting()
    return war.ProposalsShown(waiting, total, is_ref(sitting.settings, origin.person))


async def send_digest(sitting: Sitting, subject: str) -> None:
    if not (waiting := await sitting.tables.house_rules.count_waiting()):
        return
    for platform in (Platform.DISCORD, Platform.BLUESKY):
        for ref in refs_on(sitting.settings, platform):
            await sitting.tell(Place(platform, ""), war.RefsDigest(waiting), [ref])
    await sitting.tables.appointments.set(DIGEST, Platform.HOUSE, sitting.now + _BETWEEN_DIGESTS)


async def forget_author(sitting: Sitting, person: Person) -> None:
    house_rules = sitting.tables.house_rules
    builds = await house_rules.builds_by(person.ref)
    for build in builds:
        await house_rules.save_build(replace(build, author=NOBODY, handle=GUEST_HANDLE), None)
    if builds and sitting.settings.bluesky.is_on:
        await sitting.send_errand(PublishRuleset(), _LANE)


async def _log_ask(sitting: Sitting, origin: Origin, kind: str, text: str) -> tuple[Account, str]:
    account, state = await games.state_of(sitting, origin)
    text = cut(text, *ASK_LIMITS)
    state.asks = [Ask(kind, text, sitting.now), *state.asks][:ASKS_KEPT]
    await games.save(sitting, account, state)
    return account, text


async def _weigh(sitting: Sitting, account: Account, proposal: Proposal) -> ProposalNews:
    tables = sitting.tables
    _, rules = await tables.house_rules.in_force()
    if proposal.changes is not None:
        if rules.changed(proposal.changes) == rules or is_ref(sitting.settings, proposal.author):
            return await _apply(sitting, proposal)
        if sitting.settings.war.admin == "anyone":
            # By DID, so that linking two accounts does not double the allowance.
            if (
                await tables.events.tally(f"build {account.did}", sitting.now + _BETWEEN_CHANGES)
                > 1
            ):
                raise RefusedError(Reason.ONE_CHANGE_AN_HOUR)
            return await _apply(sitting, proposal)
    proposal = await tables.house_rules.add_proposal(proposal, account.id, ASKS_KEPT)
    await tables.appointments.set(
        DIGEST, Platform.HOUSE, sitting.now + _FIRST_DIGEST_AFTER, unless_set=True
    )
    return ProposalNews(proposal, Fate.WISHED if proposal.changes is None else Fate.WAITING, rules)


async def _apply(sitting: Sitting, proposal: Proposal) -> ProposalNews:
    house_rules, author = sitting.tables.house_rules, proposal.author
    number, before = await house_rules.in_force()
    rules = before.changed(proposal.changes or {})
    if rules == before:
        return ProposalNews(proposal, Fate.NEEDLESS, before)
    is_public = author.platform is Platform.BLUESKY
    handle = (await enrol(sitting, author)).handle if is_public else GUEST_HANDLE
    build = Build(number + 1, rules, before, author, handle, sitting.now, proposal.reverts_to)
    await house_rules.save_build(build, author.ref)
    if sitting.settings.bluesky.is_on:
        await sitting.send_errand(PublishRuleset(), _LANE)
        await sitting.tell(Place(Platform.BLUESKY, _LANE), war.BuildAnnounced(build))
    return ProposalNews(proposal, Fate.APPLIED, before, build.number)
