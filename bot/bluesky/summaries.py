"""Posts that sum up: a check, a digest of results, a podium."""

from bot.bluesky.richtext import Line, Link, RichText, first_that_fits, shorten
from bot.bluesky.voice import Voice
from bot.chat import phrases
from bot.chat.narrator import narrate
from bot.chat.tournaments.bracket import podium, tell_plan
from bot.model.match import Match
from bot.model.tournaments import Tournament
from bot.records.verdict import Checked

# Room for the title, and how many notes. The last note says who the house was.
_CHECK_SQUEEZES = ((200, 2), (100, 1), (40, 1), (60, 0), (40, 0))


def check_post(checked: list[Checked]) -> RichText:
    """Report a check, giving up the notes and then some of the text to fit."""
    if not checked:
        return RichText("I found no record there.")
    failed = [each for each in checked if not each.verdict.ok]
    shown = (failed or checked)[0]
    verdict = shown.verdict
    if not shown.is_usable:
        return RichText(shorten(f"I couldn't check that: {verdict.problem}.", 290))
    tally = f"{len(checked) - len(failed)} of {len(checked)} pass." if len(checked) > 1 else None
    return first_that_fits(
        RichText(
            tally,
            shorten(shown.title, room),
            phrases.checks_in_brief(verdict),
            shorten(verdict.problem, room + 20) if verdict.problem else None,
            *(shown.notes[-notes:] if notes else ()),
        )
        for room, notes in _CHECK_SQUEEZES
    )


def digest_post(matches: list[Match], all_url: str) -> RichText:
    def listing(shown: int) -> RichText:
        lines: list[Line] = []
        for match in matches[:shown]:
            told = narrate(match, Voice.of_record(match).name).result().splitlines()[0]
            lines.append(Link(told, match.record_url) if match.record_url else told)
        rest = len(matches) - shown
        return RichText(
            f"Finished on Discord, and checked: {len(matches)}.",
            *lines,
            [f"…and {rest} more. " if rest else "", Link("More records", all_url)],
        )

    return first_that_fits(map(listing, range(min(len(matches), 8), -1, -1)))


def podium_post(tournament: Tournament, names: list[str]) -> RichText:
    assert tournament.bracket is not None
    head = f"A tournament of {len(names)} on Discord is over: {tell_plan(tournament.plan)}."
    return RichText(head, *podium(tournament.bracket, names))
