"""The posts of a dice match that no seat reads. The pledge and the match id are never shortened."""

from collections.abc import Iterator

from bot.atproto.richtext import Hyperlink, Line, RichText, fullest
from bot.games.analysis import Analysis
from bot.games.table import SEATS, Terms
from bot.model.match import Match, Phase
from bot.model.outcomes import MatchUpdate, Nudge, Reason, Refusal
from bot.model.people import Platform
from bot.text import fairness, history, next_steps, phrases, protocol, refusals
from bot.text.analysis import tell_in_brief
from bot.text.bluesky.names import NameStyle
from bot.text.bluesky.pages import how_to_check
from bot.text.narrator import manual, narrate


def help_post(can_save: bool, has_daily_game: bool) -> RichText:
    save = " save," if can_save else ""
    return RichText(
        "Fair dice and card games. Reply with one:",
        "🌼 “daisy”: push your luck",
        "📅 “daily”: once a day" if has_daily_game else None,
        "🎲 “sevenup”: dodge the 7",
        "🃏 “war”: the card game",
        "People: “daisy anyone”, “daisy vs @name”.",
        "How to play: “daisy rules”.",
        f"Also: status, stats, history, tournament, glaze, verify, share,{save} mute, forget me.",
    )


def rules_post(terms: Terms, *, is_playing: bool = False) -> RichText:
    return RichText(*manual(terms, is_playing=is_playing))


def match_post(
    update: MatchUpdate,
    naming: NameStyle,
    move_seconds: float | None = None,
    starts_thread: bool = False,
    is_repeat: bool = False,
) -> RichText:
    match = update.match
    if post := protocol.write(update, naming, move_seconds):
        return post
    clock = f"You have {phrases.duration(move_seconds)} per move." if move_seconds else None
    if match.phase is Phase.SOLO:
        return _solo_post(match, naming, clock, starts_thread)
    if match.phase.is_pending:
        return _challenge_post(match, naming, clock)
    if match.phase is Phase.CALLED_OFF:
        return RichText(phrases.closing(match, naming.name), f"match {match.id}")
    if match.result:
        return result_post(match, naming, update.seen_turns)
    return _board_post(update, naming, clock, is_repeat)


def _solo_post(match: Match, naming: NameStyle, clock: str | None, starts_thread: bool) -> RichText:
    narrator = narrate(match, naming.name)
    # A reply reaches its player without a mention, which leaves room for the rules.
    call = [naming.call(match.player(1).person), ": "] if starts_thread else []
    pledge = protocol.pledge_lines(match.id, match.pledge)
    return fullest(
        RichText([*call, narrator.teaser()], narrator.ask(is_explained=is_explained), more, pledge)
        for is_explained, more in ((True, clock), (True, None), (False, None))
    )


def _challenge_post(match: Match, naming: NameStyle, clock: str | None) -> RichText:
    narrator, call = narrate(match, naming.name), protocol.call_line(match, naming)
    title, rules = narrator.title(), " ".join(narrator.rules())
    pledge = protocol.pledge_lines(match.id, match.pledge)
    if match.phase is Phase.READY:
        title = phrases.round_of(match) + title
        rules = " ".join(next_steps.how_decided(match.game.name)) or rules
    headings = [f"{title}. {rules} {clock or ''}".rstrip(), f"{title}. {rules}"]
    if match.phase is not Phase.READY:
        return fullest(RichText(heading, call, pledge) for heading in headings)
    return fullest(
        RichText([*lead, heading], call, pledge)
        for heading in [*headings, title]
        for lead in naming.event_leads(match)
    )


def _board_post(
    update: MatchUpdate, naming: NameStyle, clock: str | None, is_repeat: bool
) -> RichText:
    match = update.match
    opening = "You had already moved on that post. Here is the game now." if is_repeat else None
    narrator = narrate(match, naming.address)
    if update.is_start and match.game.first:
        starter = phrases.subject(naming.address(match.player(match.game.first).person))
        opening = f"{starter} won the toss."
    told = [opening, *narrator.story(update.seen_turns, is_brief=naming.is_brief)]
    # The pledge post explained the game to a solo player, but had to ask these two to accept.
    is_first_turn = not match.is_solo and match.game.turns_played < len(SEATS)
    ways = [(True, clock), (True, None), (False, clock)] if is_first_turn else []
    return fullest(
        RichText(*told, narrator.standing(), "", _prompt(match, naming, is_explained), more)
        for is_explained, more in [*ways, (False, None)]
    )


def result_post(match: Match, naming: NameStyle, seen_turns: int) -> RichText:
    """Lead with the winner. The card tells the last turns too, so here they are the first to go."""
    narrator = narrate(match, naming.address)
    head = [narrator.result()]
    if match.place.platform is not Platform.BLUESKY:
        head.append(f"{narrator.title()}, on Discord.")
    dice = fairness.dice_line(match)
    if match.result and match.result.verdict.ok and not match.may_publish:
        dice = "This match's record is not published."
    record: Line | None = None
    if match.record_url:
        record = how_to_check(naming.site, match.id, match.record_url)
    in_brief = narrator.story(seen_turns, is_brief=True)
    stories = [narrator.story(seen_turns, is_brief=naming.is_brief), in_brief, []]
    nexts = list(_what_next(match, naming))
    # A server's ratings are its own, so a result from Discord goes without them.
    is_ours = match.place.platform is Platform.BLUESKY
    rated = history.result_lines(match, naming.address) if is_ours else []
    short = protocol.ratings_line(match) if is_ours else None
    posts = [
        RichText(*head, *notes, *(["", *story] if story else []), "", dice, record, nexts[0])
        for story in stories
        for notes in (rated, [short])
    ]
    for note in (short, None) if naming.is_tightest else (short,):
        posts.append(RichText(*head, note, "", dice, record, nexts[-1]))
        if (naming.is_brief or note) and naming.site and record and match.may_publish:
            # The line about the dice makes way for a long host or the ratings. The page has it.
            posts.append(RichText(*head, note, record, nexts[-1]))
    return fullest(posts)


def shared_post(match: Match, naming: NameStyle) -> RichText:
    """A result from a thread, for strangers. It mentions nobody."""
    assert match.record_url is not None
    narrator = narrate(match, naming.name)
    head = f"🎲 {phrases.round_of(match)}{narrator.title()}", narrator.result()
    record, word = how_to_check(naming.site, match.id, match.record_url), match.game.name
    asks = [f"Your turn? Reply “{word}” to play me, or “{word} anyone” for a person.", None]
    return fullest(RichText(*head, "", record, ask) for ask in asks)


def _what_next(match: Match, naming: NameStyle) -> Iterator[Line | None]:
    """Yield a result's last line, from the fullest to the shortest."""
    if match.place.platform is not Platform.BLUESKY:
        yield None
        return
    called = naming.calls(match)
    if score := phrases.fixture_score(match, naming.name):
        yield [*called, " ".join([score, *next_steps.after(match, naming.name)])]
        yield [*called, score]
    elif match.may_publish:
        has_analysis = match.game.has_choices and match.game.turns_played
        options = ["rematch", "analysis"] if has_analysis else ["rematch"]
        # With no page, the line above has offered it.
        options += ["verify"] if naming.site or not match.record_url else []
        if match.record_url:
            yield [*called, f"Reply {refusals.say([*options, 'share'])}."]
        yield [*called, f"Reply {refusals.say(options)}."]
        yield [*called, "Reply “rematch”."]
    else:
        yield called or None


def analysis_post(match: Match, analysis: Analysis, naming: NameStyle) -> RichText:
    lines = tell_in_brief(analysis, [naming.address(each.person) for each in match.players])
    return fullest(RichText(*lines[:shown]) for shown in range(len(lines), 0, -1))


def nudge_post(nudge: Nudge, naming: NameStyle, starts_thread: bool = False) -> RichText:
    match = nudge.match
    if protocol.is_used(match):
        return protocol.reminder_post(nudge, naming, starts_thread)
    left = protocol.time_left_line(nudge, starts_thread)
    return RichText(left, narrate(match, naming.address).standing(), _prompt(match, naming))


def refusal_post(refusal: Refusal, naming: NameStyle) -> RichText:
    match = refusal.match
    if refusal.reason is Reason.ANSWER_THE_PLEDGE and match:
        word = refusals.say(refusals.choices(match)[:1])
        title = narrate(match, naming.name).title()
        return RichText(
            f"{title}: to start, reply {word} to this post. That proves my pledge came first.",
            protocol.pledge_lines(match.id, match.pledge),
        )
    if match and match.phase in (Phase.SOLO, Phase.PLAYING) and not protocol.choices(match):
        is_up = naming.reader is not None and match.is_waiting_for(naming.reader)
        cause, narrator = refusals.cause(refusal, naming.address), narrate(match, naming.address)
        asks = [narrator.ask(is_explained=each) for each in (True, False)] if is_up else []
        return fullest(RichText(cause, ask) for ask in [*asks, None])
    return RichText(refusals.with_remedy(refusal, naming.address))


def pointer_post(url: str | None) -> RichText:
    words = refusals.cause(Refusal(Reason.ANOTHER_THREAD), NameStyle().name)
    return RichText(words, Hyperlink("Reply to my last post in it", url) if url else None)


def _prompt(match: Match, naming: NameStyle, is_explained: bool = False) -> Line:
    assert match.awaited is not None
    ask = narrate(match, naming.address).ask(is_explained=is_explained)
    return [naming.call(match.awaited.person), f", your turn. {ask}"]
