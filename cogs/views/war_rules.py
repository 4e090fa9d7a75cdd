"""The buttons under WAR's proposals and lists."""

from dataclasses import replace

from discord import ButtonStyle

from bot.games.war.rules import VALUES, Changes
from bot.model import war
from bot.model.outcomes import Reported
from bot.text.discord import replies as say
from bot.text.house_rules import question, tell_changes
from cogs.views.panel import Button, Panel, Press, page_buttons

APPROVE, REJECT, PAGE = "war-approve", "war-reject", "war-page"
PROPOSE, CANCEL = "war-propose", "war-cancel"
OWN, FOLLOW = "war-own", "war-follow"
_HOUSE = "house-"
"""Begins a subject that is about the house rules, whatever its server keeps."""
_BUTTONS_IN_A_ROW = 4


def buttons(outcome: Reported) -> list[list[Button]]:
    """A decision's `move` is the page of the list that it is under, or 0 under a proposal."""
    match outcome:
        case war.ProposalNews(proposal, war.ProposalStatus.WAITING):
            row = _decisions(proposal, say.APPROVE, say.REJECT, "", 0) * outcome.has_referees
            if outcome.may_take_up:
                changes = outcome.before.changed(proposal.changes or {}).changes_from(
                    outcome.before
                )
                row.append(Button(say.USE_HERE, Press(OWN, _packed(changes)), ButtonStyle.primary))
            return [row]
        case war.RulesShown(is_for_manager=True, owner=war.RulesOwner.HOUSE):
            return [[Button(say.KEEP_OWN_RULES, Press(OWN, ""))]]
        case war.RulesShown(is_for_manager=True, owner=war.RulesOwner.SERVER):
            return [[Button(say.FOLLOW_THE_HOUSE, Press(FOLLOW, ""))]]
        case war.BuildsShown():
            return [_pages(outcome, f"{_whose(outcome)}builds")]
        case war.ProposalsShown():
            which = _whose(outcome) + ("wishes" if outcome.is_wishes_only else "proposals")
            labels = say.APPROVE_NUMBER, say.REJECT_NUMBER
            rows: list[list[Button]] = [[]]
            for each in outcome.proposals if outcome.is_for_ref else ():
                pair = _decisions(each, *labels, which, outcome.page)
                if len(rows[-1]) + len(pair) > _BUTTONS_IN_A_ROW:
                    rows.append([])
                rows[-1] += pair
            return [*rows, _pages(outcome, which)]
    return []


def listing(which: str, page: int) -> war.ShowBuilds | war.ShowProposals:
    is_for_house = which.startswith(_HOUSE)
    if which.endswith("builds"):
        return war.ShowBuilds(page, is_for_house=is_for_house)
    return war.ShowProposals(page, which.endswith("wishes"), is_for_house=is_for_house)


def choice(press: Press) -> war.ChooseRules:
    return war.ChooseRules(press.action == OWN, _unpacked(press.subject))


def decision(press: Press) -> tuple[war.Decide, war.ShowBuilds | war.ShowProposals | None]:
    """Return what a button decides, and the list that it is under."""
    number, _, which = press.subject.partition(" ")
    decide = war.Decide(int(number), is_approved=press.action == APPROVE)
    return decide, listing(which, press.move) if which else None


def asking(ask: war.Ask) -> Panel:
    """The ask is kept in its button, so a yes works after a restart."""
    match ask:
        case war.Propose(changes=changes):
            subject = _packed(changes or {})
        case war.Revert(build=build):
            subject = f"build-{build}"
        case war.Undo():
            subject = "undo"
    yes = Button(
        say.PROPOSE, Press(PROPOSE, _HOUSE * ask.is_for_house + subject), ButtonStyle.primary
    )
    return Panel(question(ask), [[yes, Button(say.DO_NOT_PROPOSE, Press(CANCEL, ""))]])


def asked(press: Press) -> war.Ask:
    ask = _ask_in(press.subject.removeprefix(_HOUSE))
    return replace(ask, is_for_house=press.subject.startswith(_HOUSE))


def _ask_in(subject: str) -> war.Ask:
    if subject == "undo":
        return war.Undo(subject)
    if subject.startswith("build-"):
        return war.Revert(f"revert {subject}", int(subject.removeprefix("build-")))
    changes = _unpacked(subject)
    return war.Propose(tell_changes(changes), changes)


def _packed(changes: Changes) -> str:
    return " ".join(f"{rule}={value}" for rule, value in changes.items())


def _unpacked(subject: str) -> Changes:
    pairs = (pair.partition("=") for pair in subject.split())
    return {rule: value for rule, _, value in pairs if value in VALUES.get(rule, ())}


def _whose(shown: war.BuildsShown | war.ProposalsShown) -> str:
    return _HOUSE if shown.owner is war.RulesOwner.HOUSE_ELSEWHERE else ""


def _decisions(proposal: war.Proposal, yes: str, no: str, which: str, page: int) -> list[Button]:
    number, subject = proposal.number, f"{proposal.number} {which}".strip()
    approve = Button(yes.format(number=number), Press(APPROVE, subject, page), ButtonStyle.success)
    reject = Button(no.format(number=number), Press(REJECT, subject, page))
    return [reject] if proposal.changes is None else [approve, reject]


def _pages(shown: war.BuildsShown | war.ProposalsShown, which: str) -> list[Button]:
    return page_buttons(PAGE, which, shown.page, shown.pages)
