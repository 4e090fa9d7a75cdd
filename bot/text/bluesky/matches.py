"""A dice match as posts. The pledge and the match id are never shortened."""

from bot.atproto.richtext import Hyperlink, Line, Piece, RichText
from bot.games.table import other
from bot.model.match import Match, Phase
from bot.model.outcomes import MatchUpdate, Nudge, Reason, Refusal
from bot.model.people import NOBODY, Platform
from bot.text import phrases, protocol, refusals
from bot.text.bluesky.names import NameStyle
from bot.text.narrator import narrate

HELP = (
    "I referee fair dice. Mention me with:\n"
    "“daisy” or “sevenup” to play me\n"
    "add “challenge” and a friend to play them\n"
    "“war” for cards\n"
    "In Daisy, “roll to 20” rolls until 20 and banks; “roll out” never banks.\n"
    "Also: status, resign, stats, tournament, glaze, verify, save, mute, forget me."
)


def match_post(update: MatchUpdate, naming: NameStyle) -> RichText:
    match, seen_turns, is_start = update.match, update.seen_turns, update.is_start
    if match.phase.is_pending:
        return _pledge_post(match, naming)
    if match.dice is None:
        told = [naming.call(match.player(1).person), ": "] if match.invited == NOBODY else []
        if match.phase in (Phase.WALKOVER, Phase.SCRAPPED, Phase.ABANDONED):
            told = [*_calls(match, naming), "\n", phrases.round_of(match)]
        return RichText([*told, phrases.closing(match, naming.name)], f"match {match.id}")
    if protocol.is_used(match):
        return _own_chain_post(update, naming)
    if match.result:
        return result_post(match, naming, seen_turns)
    narrator = narrate(match, naming.name)
    opening = None
    if is_start and match.game.first:
        starter = naming.name(match.player(match.game.first).person)
        opening = f"{starter} won the toss (commitments {phrases.commitments(match)})."
    story = narrator.story(seen_turns, is_brief=naming.is_brief)
    return RichText(opening, *story, narrator.standing(), _prompt(match, naming))


def result_post(match: Match, naming: NameStyle, seen_turns: int) -> RichText:
    assert match.result is not None
    narrator, verdict = narrate(match, naming.name), match.result.verdict
    story = narrator.story(seen_turns, is_brief=naming.is_brief)
    is_public = match.may_publish
    last: list[Line] = []
    if match.record_url:
        last.append([Hyperlink("The record", match.record_url), f" of match {match.id}"])
    if match.place.platform is Platform.BLUESKY:
        called, score = _calls(match, naming), phrases.fixture_score(match, naming.name)
        if called or score:
            last.append([*called, score or ("Say “rematch” to go again." if is_public else "")])
        headline = narrator.result()
    else:
        headline = f"{narrator.title()}, on Discord: {narrator.result()}"
    proof = phrases.order(match) if is_public else "This record is not published."
    # The card tells the whole story, so here it is the first thing to go.
    told = story[-1:] if naming.is_brief else story
    is_tight = naming.is_brief and naming.room < 10
    return RichText(
        *([] if is_tight else told),
        headline,
        phrases.checks_in_brief(verdict),
        None if is_tight and match.berth else proof,
        *last,
    )


def _own_chain_post(update: MatchUpdate, naming: NameStyle) -> RichText:
    match, hashes = update.match, protocol.hashes(update)
    story = protocol.happenings(update, naming.name)
    if match.result is None:
        return RichText(
            *story, protocol.scores(match, naming.name), _prompt(match, naming), *hashes
        )
    checks = None if naming.is_brief else phrases.checks_in_brief(match.result.verdict)
    score = phrases.fixture_score(match, naming.name) or ""
    return RichText(
        *story,
        narrate(match, naming.name).result(),
        checks,
        [
            Hyperlink("The record", match.record_url) if match.record_url else "End",
            f" of match {match.id}",
        ],
        [*_calls(match, naming), score],
        *hashes,
    )


def nudge_post(nudge: Nudge, naming: NameStyle, starts_thread: bool = False) -> RichText:
    match = nudge.match
    moved = "The old thread limits replies, so we play on here. " if starts_thread else ""
    left = f"⏰ {moved}{phrases.duration(nudge.seconds_left)} left to move."
    return RichText(left, narrate(match, naming.name).standing(), _prompt(match, naming))


def refusal_post(refusal: Refusal, naming: NameStyle) -> RichText:
    match = refusal.match
    if refusal.reason is Reason.ANSWER_THE_PLEDGE and match:
        word = refusals.say(refusals.choices(match)[:1])
        title = narrate(match, naming.name).title()
        return RichText(
            f"{title}: to start, reply {word} to this post. That proves my pledge came first.",
            pledge_lines(match.id, match.pledge),
        )
    return RichText(refusals.with_remedy(refusal, naming.name))


def pointer_post(url: str | None) -> RichText:
    words = refusals.cause(Refusal(Reason.ANOTHER_THREAD), NameStyle().name)
    return RichText(words, Hyperlink("Reply to my last post in it", url) if url else None)


def _calls(match: Match, naming: NameStyle) -> list[Piece]:
    people = (each.person for each in match.players if each.person.uid in naming.mentionable)
    return [piece for person in people for piece in (naming.call(person), " ")]


def _pledge_post(match: Match, naming: NameStyle) -> RichText:
    narrator, challenger = narrate(match, naming.name), match.player(1).person
    rules = f"{narrator.title()}. {' '.join(narrator.rules())}"
    ask: Line
    if match.phase is Phase.READY:
        rules = f"🏆 {phrases.round_of(match)}{narrator.title()}"
        first, second = (naming.call(each.person) for each in match.players)
        assert match.berth is not None
        limit = phrases.duration(match.berth.ready_seconds)
        ask = [first, " v ", second, f": both reply “ready” within {limit}, or it is a walkover."]
        if match.ready:
            here, missing = (match.player(seat) for seat in (match.ready[0], other(match.ready[0])))
            ask = (
                f"{naming.name(here.person)} is ready. "
                f"{naming.name(missing.person)}: reply “ready”."
            )
    elif match.phase is Phase.SOLO:
        ask = [naming.call(challenger), f", reply {refusals.say(refusals.choices(match))}."]
    elif match.invited:
        ask = [naming.call(match.invited), f", play {naming.name(challenger)}? "]
        ask = [*ask, f"Reply {refusals.say(refusals.choices(match))}."]
    else:
        ask = f"Who will play {naming.name(challenger)}? Reply “accept”."
    return RichText(rules, ask, pledge_lines(match.id, match.pledge))


def pledge_lines(match_id: str, pledge: str) -> str:
    return f"\nmatch {match_id}\npledge {pledge}"


def _prompt(match: Match, naming: NameStyle) -> Line:
    assert match.awaited is not None
    ask = protocol.ask(match) if protocol.is_used(match) else "your turn"
    return [
        naming.call(match.awaited.person),
        f", {ask}: {refusals.say(refusals.choices(match))}.",
    ]
