"""Posts that sum up: a check, a digest of results, a podium."""

from collections.abc import Iterable

from bot.atproto.richtext import (
    Citation,
    Line,
    Piece,
    RichText,
    first_that_fits,
    shorten,
    shown_address,
)
from bot.model.match import Match
from bot.model.people import Place, Platform
from bot.model.tournaments import Tournament
from bot.model.war import Build
from bot.records.verdict import Checked
from bot.text import audit, fairness
from bot.text.bluesky.names import NameStyle
from bot.text.bluesky.pages import event_line, event_link, match_link
from bot.text.brackets import podium, tell_plan
from bot.text.house_rules import build_note
from bot.text.narrator import narrate, narrate_terms

# Each takes a character of the post, and `verify` must get through them all while someone waits.
MOST_IN_A_DIGEST = 90
_MOST_TOLD = 8
_TITLE_BESIDE_STORY = 84
# Room for the title, and how many notes. The last note says why a check is not provable.
_CHECK_SQUEEZES = ((200, 2), (120, 1), (120, 0), (80, 0), (40, 0), (20, 0))


def check_post(checked: list[Checked], own_match: Match | None = None) -> RichText:
    """Report the worst record, giving up notes and then some of the title, but never the caveat."""
    usable = [each for each in checked if each.is_usable]
    if not usable:
        cause = checked[0].verdict.problem if checked else audit.NO_RECORD_THERE
        return RichText(shorten(audit.not_checked(cause), 220), audit.WHAT_TO_SEND)
    shown = min(usable, key=lambda each: (each.verdict.ok, audit.is_confirmed(each)))
    verdict = shown.verdict
    tally = audit.tally(checked) if len(checked) > 1 else None
    caveat = f". {shown.caveat}" if verdict.ok and not audit.is_confirmed(shown) else ""
    versions = [
        [
            ("" if verdict.ok else "✗ Failed. ") + shorten(shown.title, room) + caveat,
            *fairness.verdict_in_words(verdict, is_brief=True),
            shorten(verdict.problem, room + 20) if verdict.problem else None,
            *(shown.notes[-notes:] if notes else ()),
            tally,
        ]
        for room, notes in _CHECK_SQUEEZES
    ]
    if own_match and (told := fairness.brief_story(own_match)):
        versions.insert(0, [shorten(shown.title, _TITLE_BESIDE_STORY), *told])
    return first_that_fits(RichText(*lines) for lines in [*versions, [versions[-1][0], tally]])


def digest_post(matches: list[Match], site: str | None = None) -> RichText:
    """Cite every record: the first few by their result, and the rest by a die each."""
    where = _where(each.place for each in matches)

    def listing(shown: int, site: str | None) -> RichText:
        lines: list[Line] = []
        dice: list[Piece] = []
        for number, match in enumerate(matches, start=1):
            assert match.record_url is not None
            if number <= shown:
                told = narrate(match, NameStyle.of_record(match).name).result().splitlines()[0]
                page: list[Piece] = [" ", match_link(site, match.id)] if site else []
                lines.append([Citation(told, match.record_url), *page])
            else:
                dice.append(Citation("🎲", match.record_url))
        if dice:
            lines.append([f"…and {len(dice)} more ", *dice] if shown else dice)
        if site is None:
            lines.append("Reply “verify” to check them.")
        elif dice:
            lines.append(["Recent results: ", shown_address(site)])
        return RichText(f"Finished{where}, and checked: {len(matches)}.", *lines)

    return first_that_fits(
        listing(shown, each)
        for each in (site, None)
        for shown in range(min(len(matches), _MOST_TOLD), -1, -1)
    )


def champions_post(
    finished: list[tuple[Tournament, list[str]]], site: str | None = None
) -> RichText:
    """Sum up several tournaments, each given with its players' names."""
    lines: list[Line] = []
    where = _where(each.place for each, _ in finished)
    for tournament, names in finished[:_MOST_TOLD]:
        assert tournament.bracket is not None
        title = narrate_terms(tournament.plan.terms).title()
        page: list[Piece] = [" ", event_link(site, tournament.id)] if site else []
        lines += [
            [f"{champion}: {title}, {len(names)} players", *page]
            for champion in podium(tournament.bracket, names, is_brief=True)[:1]
        ]
    return first_that_fits(
        RichText(
            f"Tournaments finished{where}: {len(finished)}.",
            *lines[:shown],
            f"…and {len(finished) - shown} more." if shown < len(finished) else None,
        )
        for shown in range(len(lines), -1, -1)
    )


def podium_post(tournament: Tournament, names: list[str], site: str | None = None) -> RichText:
    assert tournament.bracket is not None
    where = _where([tournament.place])
    head = f"A tournament of {len(names)}{where} is over: {tell_plan(tournament.plan)}."
    page = event_line(site, tournament.id) if site else None
    return RichText(head, *podium(tournament.bracket, names, is_brief=True), page)


def _where(places: Iterable[Place]) -> str:
    """What was played on Bluesky is summed up too, when a player is forgotten."""
    return " on Discord" if all(each.platform is Platform.DISCORD for each in places) else ""


def thanks(author: Piece) -> Line:
    return ["Thanks, ", author, "!"]


def ruleset_note(build: Build) -> str:
    return f"build-{build.number}: {build_note(build)}"
