"""The posts of a dice match that no seat reads. The pledge and the match id are never shortened."""

from bot.atproto.richtext import Hyperlink, Line, RichText
from bot.model.match import Match, Phase
from bot.model.outcomes import MatchUpdate, Nudge, Reason, Refusal
from bot.model.people import Platform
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
    if post := protocol.write(update, naming):
        return post
    if match.phase.is_pending:
        return _pledge_post(match, naming)
    if match.phase is Phase.CALLED_OFF:
        return RichText(phrases.closing(match, naming.name), f"match {match.id}")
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
        called, score = naming.calls(match), phrases.fixture_score(match, naming.name)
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


def nudge_post(nudge: Nudge, naming: NameStyle, starts_thread: bool = False) -> RichText:
    match = nudge.match
    if protocol.is_used(match):
        return protocol.reminder_post(nudge, naming, starts_thread)
    left = protocol.time_left_line(nudge, starts_thread)
    return RichText(left, narrate(match, naming.name).standing(), _prompt(match, naming))


def refusal_post(refusal: Refusal, naming: NameStyle) -> RichText:
    match = refusal.match
    if refusal.reason is Reason.ANSWER_THE_PLEDGE and match:
        word = refusals.say(refusals.choices(match)[:1])
        title = narrate(match, naming.name).title()
        return RichText(
            f"{title}: to start, reply {word} to this post. That proves my pledge came first.",
            protocol.pledge_lines(match.id, match.pledge),
        )
    return RichText(refusals.with_remedy(refusal, naming.name))


def pointer_post(url: str | None) -> RichText:
    words = refusals.cause(Refusal(Reason.ANOTHER_THREAD), NameStyle().name)
    return RichText(words, Hyperlink("Reply to my last post in it", url) if url else None)


def _pledge_post(match: Match, naming: NameStyle) -> RichText:
    narrator, call = narrate(match, naming.name), protocol.call_line(match, naming)
    heading = f"{narrator.title()}. {' '.join(narrator.rules())}"
    if match.phase is Phase.READY:
        heading = f"🏆 {phrases.round_of(match)}{narrator.title()}"
    elif match.phase is Phase.SOLO:
        options = refusals.say(refusals.choices(match))
        call = [naming.call(match.player(1).person), f", reply {options}."]
    return RichText(heading, call, protocol.pledge_lines(match.id, match.pledge))


def _prompt(match: Match, naming: NameStyle) -> Line:
    assert match.awaited is not None
    options = refusals.say(refusals.choices(match))
    return [naming.call(match.awaited.person), f", your turn: {options}."]
