"""The buttons under WAR's proposals and lists."""

from discord import ButtonStyle

from bot.games.war.rules import VALUES
from bot.model import war
from bot.model.outcomes import Reported
from bot.text.discord import replies as say
from bot.text.house_rules import question, tell_changes
from cogs.views.panel import Button, Panel, Press

APPROVE, REJECT, PAGE = "war-approve", "war-reject", "war-page"
PROPOSE, CANCEL = "war-propose", "war-cancel"
_BUTTONS_IN_A_ROW = 4


def buttons(outcome: Reported) -> list[list[Button]]:
    """A decision's `move` is the page of the list that it is under, or 0 under a proposal."""
    match outcome:
        case war.ProposalNews(fate=war.ProposalStatus.WAITING, has_referees=True):
            return [_decisions(outcome.proposal, say.APPROVE, say.REJECT, "", 0)]
        case war.BuildsShown():
            return [_pages(outcome, "builds")]
        case war.ProposalsShown():
            which = "wishes" if outcome.is_wishes_only else "proposals"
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
    return war.ShowBuilds(page) if which == "builds" else war.ShowProposals(page, which == "wishes")


def decision(press: Press) -> tuple[war.Decide, war.ShowBuilds | war.ShowProposals | None]:
    """Return what a button decides, and the list that it is under."""
    number, _, which = press.subject.partition(" ")
    decide = war.Decide(int(number), is_approved=press.action == APPROVE)
    return decide, listing(which, press.move) if which else None


def asking(ask: war.Ask) -> Panel:
    """The ask is kept in its button, so a yes works after a restart."""
    match ask:
        case war.Propose(changes=changes):
            subject = " ".join(f"{rule}={value}" for rule, value in (changes or {}).items())
        case war.Revert(build=build):
            subject = f"build-{build}"
        case war.Undo():
            subject = "undo"
    yes = Button(say.PROPOSE, Press(PROPOSE, subject), ButtonStyle.primary)
    return Panel(question(ask), [[yes, Button(say.DO_NOT_PROPOSE, Press(CANCEL, ""))]])


def asked(press: Press) -> war.Ask:
    subject = press.subject
    if subject == "undo":
        return war.Undo(subject)
    if subject.startswith("build-"):
        return war.Revert(f"revert {subject}", int(subject.removeprefix("build-")))
    pairs = (pair.partition("=") for pair in subject.split())
    changes = {rule: value for rule, _, value in pairs if value in VALUES.get(rule, ())}
    return war.Propose(tell_changes(changes), changes)


def _decisions(proposal: war.Proposal, yes: str, no: str, which: str, page: int) -> list[Button]:
    number, subject = proposal.number, f"{proposal.number} {which}".strip()
    approve = Button(yes.format(number=number), Press(APPROVE, subject, page), ButtonStyle.success)
    reject = Button(no.format(number=number), Press(REJECT, subject, page))
    return [reject] if proposal.changes is None else [approve, reject]


def _pages(shown: war.BuildsShown | war.ProposalsShown, which: str) -> list[Button]:
    near = {say.PREVIOUS_PAGE: shown.page - 1, say.NEXT_PAGE: shown.page + 1}
    return [
        Button(label, Press(PAGE, which, page))
        for label, page in near.items()
        if 1 <= page <= shown.pages
    ]
