"""The house rules and their history in words, always worded from the rule values."""

import asyncio
from dataclasses import asdict
from itertools import chain
from typing import assert_never

from bot.games.war.forecast import forecast
from bot.games.war.rules import Changes, Rules
from bot.model import war
from bot.model.commands import Command
from bot.model.people import Person, Platform
from bot.model.ports import Workers
from bot.model.war import Build, Proposal, ProposalNews, ProposalStatus, RulesOwner
from bot.records.graphemes import cut
from bot.text.phrases import count
from bot.text.reports import Report, TextStyle, first_that_fits
from bot.text.war import RULES

CHANGEABLE = (
    "aces high or low; jokers on or off; 1, 2 or 3 cards face down; "
    "26, 52 or unlimited rounds; lose or split the pot if short in a war"
)
# Each reads back as the value that it names, so a player can copy it into an ask.
_WORDS = {
    "warCards": {"1": "1 card face down", "2": "2 cards face down", "3": "3 cards face down"},
    "aceRank": {"high": "aces high", "low": "aces low"},
    "midWarBust": {"concede": "lose if short in a war", "split": "split the pot if short"},
    "roundCap": {"none": "no round limit", "26": "26 rounds at most", "52": "52 rounds at most"},
    "jokers": {"off": "no jokers", "on": "jokers on"},
}
_BRIEFLY = _WORDS | {
    "warCards": {"1": "1 card down", "2": "2 cards down", "3": "3 cards down"},
    "midWarBust": {"concede": "lose if short", "split": "split if short"},
    "roundCap": {"none": "no limit", "26": "26 rounds", "52": "52 rounds"},
}
_NO_REFEREE = "This bot has no referee to approve changes"
_TAKE_UP = "Someone with Manage Server can give this server rules of its own: `/war server follow`."
_NOW_ITS_OWN = (
    "This server now keeps its own WAR rules, and those with Manage Server are its referees. "
    "Changes to the house rules no longer reach it. `/war server` goes back to them."
)
_NOT_HERE = "This server keeps its own rules, which stay as they are."
_LONGEST_QUOTE, _SHORT_QUOTE = 140, 40


def tell_changes(changes: Changes, is_brief: bool = False) -> str:
    words = _BRIEFLY if is_brief else _WORDS
    return ", ".join(words[rule][value] for rule, value in changes.items())


def tell_rules(rules: Rules) -> str:
    return tell_changes(asdict(rules))


def build_note(build: Build, is_brief: bool = False) -> str:
    changes = tell_changes(build.rules.changes_from(build.before), is_brief)
    if build.is_copy:
        return f"copied from the house rules: {changes}"
    return changes if build.reverts_to is None else f"back to build-{build.reverts_to}: {changes}"


def question(command: Command) -> str:
    """Ask whether a WAR command was meant."""
    match command:
        case war.Propose(changes=None):
            return "That isn't a rule that I can change. Keep it as a wish for WAR?"
        case war.Propose(changes=changes) if changes:
            return f"Propose {tell_changes(changes)}?"
        case war.Revert(build=0):
            return "Propose going back to WAR's standard rules?"
        case war.Revert(build=int(build)):
            return f"Propose going back to WAR's rules of build-{build}?"
        case war.Revert() | war.Undo():
            return "Propose undoing the last change to WAR's rules?"
        case war.Decide(number, is_approved):
            which = "that proposal" if number is None else f"proposal {number}"
            return f"Approve {which}, for everyone?" if is_approved else f"Reject {which}?"
        case war.NewWar(changes):
            how = f" with {tell_changes(changes)}" if changes else ""
            return f"Start a new game of WAR{how}? One under way is flipped to its end first."
        case war.FlipCards(rounds=None):
            return "Flip to the end of the game?"
        case war.FlipCards(int(rounds)):
            return f"Flip {count(rounds, 'card')}?"
    return "Play WAR?"


async def report_war(outcome: war.WarReport, style: TextStyle, workers: Workers) -> Report:
    match outcome:
        case ProposalNews():
            return await _news(outcome, style, workers)
        case war.RulesShown():
            return _rules(outcome, style)
        case war.RulesChosen():
            return _chosen(outcome)
        case war.BuildsShown():
            return _builds(outcome, style)
        case war.ProposalsShown():
            return _proposals(outcome, style)
        case war.BuildAnnounced(build):
            head = f"🃏 WAR's house rules have changed (build-{build.number}): {build_note(build)}."
            return Report([head], tail=[f"Now: {tell_rules(build.rules)}."])
        case war.RefsDigest(waiting, owner=RulesOwner.SERVER):
            head = f"This server's WAR rules have {count(waiting, 'request')} waiting."
            return Report([f"{head} Anyone with Manage Server can decide: `/war proposals`."])
        case war.RefsDigest(waiting):
            show = style.command("war proposals")
            requests = count(waiting, "request")
            return Report([f"You referee WAR's rules, and have {requests} to look at. See {show}."])
        case _:
            assert_never(outcome)


def _rules(shown: war.RulesShown, style: TextStyle) -> Report:
    example = tell_changes({"aceRank": "low" if shown.rules.aceRank == "high" else "high"})
    if shown.can_change:
        how = f"To ask for a change: {style.command(f'war — {example}', 'war propose')}."
    else:
        how = f"To play by your own: {_own_game(example, style)}."
    whose, notes = "House rules", []
    if shown.owner is RulesOwner.SERVER:
        whose, notes = "This server's rules", ["Those with Manage Server are its referees."]
    elif shown.owner is RulesOwner.HOUSE_ELSEWHERE:
        how = "This server keeps its own: `/war rules` shows them."
    elif style.platform is Platform.DISCORD:
        notes = [f"This server follows the house rules. {_TAKE_UP}"]
    head = [f"WAR: {RULES}", f"{whose}: {tell_rules(shown.rules)}."]
    return Report(
        head, tail=[how, *notes], asides=[f"To play: {style.command('war', 'war play')}."]
    )


def _chosen(chosen: war.RulesChosen) -> Report:
    rules = f"Rules for new games: {tell_rules(chosen.rules)}."
    if chosen.is_own:
        head = _NOW_ITS_OWN if chosen.is_new else "This server already keeps its own WAR rules."
        return Report([head, rules, "To change one: `/war propose`."])
    if not chosen.is_new:
        return Report(["This server already follows the house rules for WAR.", rules])
    lines = ["This server follows the house rules for WAR again, and their later changes.", rules]
    if chosen.dropped:
        lines.append(f"I closed {count(chosen.dropped, 'waiting request')}.")
    return Report([*lines, "Its builds are kept, in case it takes up its own rules again."])


def _own_game(changes: str, style: TextStyle) -> str:
    return style.command(f"war new {changes}", f"war play rules:{changes}")


async def _news(news: ProposalNews, style: TextStyle, workers: Workers) -> Report:
    proposal, before, number = news.proposal, news.before, news.number
    after = before.changed(proposal.changes or {})
    changes = asked = tell_changes(after.changes_from(before) or proposal.changes or {})
    if proposal.reverts_to is not None:
        changes = f"back to {_build_name(proposal.reverts_to)} ({changes})"
    others = f" {proposal.wanted_by} people want it." if proposal.wanted_by > 1 else ""
    offer = "You can make this change for your server alone, which then keeps its own rules."
    notes = [offer] * news.may_take_up + [_NOW_ITS_OWN] * news.has_taken_up
    match news.fate:
        case ProposalStatus.WISHED:
            kept = f"I've kept that as wish {number}{', for the referees' * news.has_referees}."
            return Report(
                [f"{kept}{others} The rules stay as they are."],
                tail=[f"I can change: {CHANGEABLE}."],
            )
        case ProposalStatus.NEEDLESS:
            return Report([f"Those are the rules already: {asked}."])
        case ProposalStatus.REJECTED if proposal.changes is None:
            return Report([f"A referee has read wish {number}. The rules stay as they are."])
        case ProposalStatus.REJECTED:
            return Report([f"A referee turned down proposal {number}: {changes}."])
        case ProposalStatus.WAITING if not news.has_referees:
            head = f"Proposal {number}: {changes}.{others} {_NO_REFEREE}, so the rules stay."
            how = f"To play that way yourself: {_own_game(asked, style)}."
            return Report([head], tail=[how, *notes])
        case ProposalStatus.WAITING if news.owner is RulesOwner.SERVER:
            head = f"Proposal {number}: {changes}.{others} Someone with Manage Server will decide."
        case ProposalStatus.WAITING if news.owner is RulesOwner.HOUSE_ELSEWHERE:
            head = f"Proposal {number}, for the house: {changes}.{others} Its referees will decide."
        case ProposalStatus.WAITING:
            head = f"Proposal {number}: {changes}.{others} A referee will decide."
        case ProposalStatus.APPLIED if news.owner is RulesOwner.SERVER:
            head = f"This server's WAR rules have changed: {changes}. This holds for new games."
        case ProposalStatus.APPLIED if news.owner is RulesOwner.HOUSE_ELSEWHERE:
            head = f"WAR's house rules have changed: {changes}. {_NOT_HERE}"
        case ProposalStatus.APPLIED:
            head = f"WAR's rules have changed: {changes}. This holds for everyone's new games."
        case _:
            assert_never(news.fate)
    was, now = await asyncio.gather(workers.run(forecast, before), workers.run(forecast, after))
    effect = (
        f"Typical game: {was.typical_rounds:,} → {now.typical_rounds:,} rounds.\n"
        f"Deals that never end: {was.endless_share:.0%} → {now.endless_share:.0%}."
    )
    return Report([head], tail=[effect, *notes])


def _build_name(number: int) -> str:
    return f"build-{number}" if number else "the standard rules"


def _builds(shown: war.BuildsShown, style: TextStyle) -> Report:
    if not shown.builds:
        return Report([f"WAR's rules{_whose(shown)} have never been changed."])
    head = f"Changes to WAR's rules{_whose(shown)}{_page(shown)}:"
    bare = [f"build-{each.number}: {build_note(each)}" for each in shown.builds]
    named = [(_author(each.author, style), style.time(each.at)) for each in shown.builds]
    undo, revert = style.command("war undo"), style.command("war revert build-0", "war revert")
    back = [f"{undo} takes back the last. {revert} goes further back."]
    if shown.owner is RulesOwner.HOUSE_ELSEWHERE:
        back.append("Give either `house:True`, or it is about this server's rules.")
    more = _more(shown, "war builds", style)
    credited = [f"{line} ({who})" for line, (who, _) in zip(bare, named, strict=True)]
    dated = [f"{line} ({who}, {at})" for line, (who, at) in zip(bare, named, strict=True)]
    forms = [(dated, more + back), (credited, more + back), (credited, more), (bare, more)]
    forms.append(
        ([f"build-{each.number}: {build_note(each, True)}" for each in shown.builds], more)
    )
    return first_that_fits(style, (Report([head], *form) for form in forms))


def _proposals(shown: war.ProposalsShown, style: TextStyle) -> Report:
    proposals = shown.proposals
    at_house = []
    if shown.waiting_at_house:
        requests = count(shown.waiting_at_house, "request")
        at_house = [f"The house rules have {requests} for you: `/war proposals house:True`."]
    if not proposals:
        what = "wishes" if shown.is_wishes_only else "proposals"
        how = style.command("war — add jokers", "war propose")
        head = f"There are no {what} for WAR{_whose(shown)}. To ask for something: {how}."
        return Report([head, *at_house])
    head = (
        f"{'Wishes' if shown.is_wishes_only else 'Proposals'} for WAR{_whose(shown)}{_page(shown)}:"
    )
    more = _more(shown, "war wishes" if shown.is_wishes_only else "war proposals", style)
    changes = [each for each in proposals if each.changes is not None]
    if not shown.has_referees:
        notes = [f"{_NO_REFEREE}."] * bool(changes)
    elif not shown.is_for_ref:
        notes = ["A referee will decide." if changes else "Only referees see what others wished."]
    elif style.platform is Platform.DISCORD:
        notes = []  # There are buttons.
    elif changes:
        notes = [f"Say “approve {changes[0].number}” or “reject {changes[0].number}”."]
    else:
        notes = [f"Say “reject {proposals[0].number}” to take it off the list."]
    unlisted = shown.total - len(proposals) if shown.pages == 1 else 0

    def form(quoted: int, is_named: bool, tail: list[str]) -> Report:
        items = [_listed(each, shown, style, quoted, is_named) for each in proposals]
        return Report([head], items, tail + at_house, unlisted)

    return first_that_fits(
        style,
        chain(
            (form(quoted, True, more + notes) for quoted in (_LONGEST_QUOTE, 100)),
            (form(quoted, False, more + notes) for quoted in (100, 60)),
            (form(quoted, False, more) for quoted in (60, _SHORT_QUOTE, 20)),
        ),
    )


def _whose(shown: war.BuildsShown | war.ProposalsShown) -> str:
    whose = {RulesOwner.SERVER: " in this server", RulesOwner.HOUSE_ELSEWHERE: " at the house"}
    return whose.get(shown.owner, "")


def _page(shown: war.BuildsShown | war.ProposalsShown) -> str:
    return f", page {shown.page} of {shown.pages}" if shown.pages > 1 else ""


def _more(shown: war.BuildsShown | war.ProposalsShown, words: str, style: TextStyle) -> list[str]:
    has_buttons = style.platform is Platform.DISCORD
    return (
        [] if has_buttons or shown.page == shown.pages else [f"More: “{words} {shown.page + 1}”."]
    )


def _listed(
    proposal: Proposal, shown: war.ProposalsShown, style: TextStyle, quoted: int, is_named: bool
) -> str:
    # In public the bot repeats nobody's words, except to a referee who has to read them.
    is_own = proposal.number in shown.own and style.platform is not Platform.BLUESKY
    is_quoted = shown.is_for_ref or (is_own and shown.is_wishes_only)
    if proposal.reverts_to is not None:
        what = f"back to {_build_name(proposal.reverts_to)}"
    elif proposal.changes is not None:
        what = tell_changes(proposal.changes, is_brief=quoted <= _SHORT_QUOTE)
    elif is_quoted and _is_at_home(proposal.author, style):
        text = " ".join(proposal.text.split()).replace("”", '"')
        part = cut(text, quoted, 4 * quoted)
        what = f"a wish, “{style.escape(part)}{'…' if part != text else ''}”"
    else:
        what = "a wish"
    who = [_author(proposal.author, style)] if is_named else []
    if proposal.wanted_by > 1:
        who.append(f"{proposal.wanted_by} want it")
    # Discord would renumber lines that start "3." as a list of its own.
    return f"#{proposal.number} {what}" + (f" ({', '.join(who)})" if who else "")


def _is_at_home(person: Person, style: TextStyle) -> bool:
    """What was said elsewhere is not made public on Bluesky."""
    return style.platform is not Platform.BLUESKY or person.platform is Platform.BLUESKY


def _author(person: Person, style: TextStyle) -> str:
    return style.name(person) if _is_at_home(person, style) else "a guest"
