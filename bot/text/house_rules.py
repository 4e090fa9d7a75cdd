"""The house rules and their history in words, always worded from the rule values."""

import asyncio
from dataclasses import asdict
from typing import assert_never

from bot.games.war.forecast import forecast
from bot.games.war.rules import Changes, Rules
from bot.model import war
from bot.model.commands import Command
from bot.model.people import Person, Platform
from bot.model.ports import Workers
from bot.model.war import Build, Proposal, ProposalNews, ProposalStatus
from bot.records.graphemes import cut
from bot.text.phrases import count
from bot.text.reports import Report, TextStyle

CHANGEABLE = (
    "aces high or low; jokers on or off; 1, 2 or 3 war cards; "
    "a round cap of 26, 52 or none; concede or split when short in a war"
)
_WORDS = {
    "warCards": {"1": "1 war card", "2": "2 war cards", "3": "3 war cards"},
    "aceRank": {"high": "aces high", "low": "aces low"},
    "midWarBust": {"concede": "concede when short", "split": "split when short"},
    "roundCap": {"none": "no cap", "26": "cap at 26", "52": "cap at 52"},
    "jokers": {"off": "no jokers", "on": "jokers on"},
}
_QUOTED = 100


def tell_changes(changes: Changes) -> str:
    return ", ".join(_WORDS[rule][value] for rule, value in changes.items())


def tell_rules(rules: Rules) -> str:
    return tell_changes(asdict(rules))


def build_note(build: Build) -> str:
    changes = tell_changes(build.rules.changes_from(build.before))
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
        case war.RulesShown(rules, build):
            how = style.command("war — aces low", "war propose")
            head = f"WAR's house rules (build-{build}): {tell_rules(rules)}."
            return Report([head], tail=[f"To ask for a change: {how}."])
        case war.BuildsShown(builds):
            items = [
                f"build-{each.number}: {build_note(each)} "
                f"({_author(each.author, style)}, {style.time(each.at)})"
                for each in builds
            ]
            back = style.command("war revert build-0", "war revert")
            head = "WAR's builds, newest first:" if builds else "The rules have never been changed."
            unlisted = builds[-1].number - 1 if builds else 0
            return Report([head], items, [f"build-0 is the default: {back}."], unlisted)
        case war.ProposalsShown(proposals, total, is_for_referee):
            if not proposals:
                return Report(["No proposal is waiting."])
            verbs = (style.command(f"{verb} N", f"war {verb}") for verb in ("approve", "reject"))
            items = [_listed(each, style, is_for_referee) for each in proposals]
            tail = [" or ".join(verbs)] if is_for_referee else []
            return Report(["Waiting for a ref:"], items, tail, total - len(items))
        case war.BuildAnnounced(build):
            head = (
                f"🃏 WAR's house rules have changed, in build-{build.number}: {build_note(build)}."
            )
            return Report([head], tail=[f"Now: {tell_rules(build.rules)}."])
        case war.RefsDigest(waiting):
            show = style.command("war proposals")
            return Report([f"Waiting for a WAR ref: {count(waiting, 'ask')}. See {show}."])
        case _:
            assert_never(outcome)


async def _news(news: ProposalNews, style: TextStyle, workers: Workers) -> Report:
    proposal, before = news.proposal, news.before
    after = before.changed(proposal.changes or {})
    changes = tell_changes(after.changes_from(before) or proposal.changes or {})
    if proposal.reverts_to is not None:
        changes = f"back to build-{proposal.reverts_to} ({changes})"
    match news.fate:
        case ProposalStatus.WISHED:
            kept = f"It's kept for the refs as wish {proposal.number}."
            return Report(
                [f"I didn't follow all of that, so nothing changes. {kept}"],
                tail=[f"I can change: {CHANGEABLE}."],
            )
        case ProposalStatus.NEEDLESS:
            return Report([f"Those are the rules already: {tell_changes(proposal.changes or {})}."])
        case ProposalStatus.REJECTED if proposal.changes is None:
            return Report([f"A ref has read wish {proposal.number}. The rules stay as they are."])
        case ProposalStatus.REJECTED:
            return Report([f"A ref turned down proposal {proposal.number}: {changes}."])
        case ProposalStatus.WAITING:
            head = f"Proposal {proposal.number} waits for a ref: {changes}."
        case ProposalStatus.APPLIED:
            head = f"Done, as build-{news.build}: {changes}. New games use it."
        case _:
            assert_never(news.fate)
    was, now = await asyncio.gather(workers.run(forecast, before), workers.run(forecast, after))
    effect = (
        f"Typical game: {was.typical_rounds:,} → {now.typical_rounds:,} rounds.\n"
        f"Deals that never end: {was.endless_share:.0%} → {now.endless_share:.0%}."
    )
    return Report([head], tail=[effect])


def _listed(proposal: Proposal, style: TextStyle, is_for_referee: bool) -> str:
    if proposal.reverts_to is not None:
        what = f"back to build-{proposal.reverts_to}"
    elif proposal.changes is not None:
        what = tell_changes(proposal.changes)
    elif is_for_referee and _is_at_home(proposal.author, style):
        text = " ".join(proposal.text.split()).replace("”", '"')
        shown = cut(text, _QUOTED, 4 * _QUOTED)
        what = f"a wish, “{style.escape(shown)}{'…' if shown != text else ''}”"
    else:
        what = "a wish"
    return f"{proposal.number}. {what} ({_author(proposal.author, style)})"


def _is_at_home(person: Person, style: TextStyle) -> bool:
    """What was said elsewhere is not made public on Bluesky."""
    return style.platform is not Platform.BLUESKY or person.platform is Platform.BLUESKY


def _author(person: Person, style: TextStyle) -> str:
    return style.name(person) if _is_at_home(person, style) else "a guest"
