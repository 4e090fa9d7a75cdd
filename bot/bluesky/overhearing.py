"""Which posts count although they neither mention the bot nor answer it."""

from dataclasses import replace

from bot.atproto.posts import Post, author_of, key_of
from bot.bluesky import threads
from bot.bluesky.session import Session
from bot.bluesky.threads import ThreadPosition
from bot.house import House
from bot.model.commands import Accept, Commit, Decline, Mute, Play, Ready, Reveal
from bot.model.daily import EnterDaily, ShowDaily
from bot.model.match import Match, Phase
from bot.model.people import Place, Platform
from bot.model.talk import Subject, Talk
from bot.model.tournaments import CheckIn, Join
from bot.records.ids import is_tid, make_tid

_NOTHING = Talk()
_TAKING_BACK = ShowDaily(is_taking_back=True)


async def part_for_us(house: House, session: Session, post: Post, talk: Talk, place: Place) -> Talk:
    """Return what is left of an overheard post once its talk is taken out."""
    if talk.topic and talk.topic.subject is Subject.TOURNAMENT:
        return talk.only(Join, CheckIn)
    if talk.topic and talk.topic.subject is Subject.DAILY:
        is_under_own_entry = post.parent and author_of(post.parent.uri) == post.author.key
        is_taking_back = any(each.command == _TAKING_BACK for each in talk.readings)
        heard = (EnterDaily, ShowDaily) if is_taking_back else (EnterDaily,)
        return talk.only(*heard) if is_under_own_entry else _NOTHING
    moves, answers = talk.only(Play, Ready, Reveal, Commit), talk.only(Accept, Decline, Mute)
    if post.parent is None or not (moves.readings or answers.readings):
        return _NOTHING
    for match in await house.views.matches.live_at(place):
        position = await house.memory(Platform.BLUESKY).get(match.id, ThreadPosition)
        if position is None:
            continue
        if match.phase is Phase.CHALLENGE:
            if (answer := _answer(post, answers, match, position)).readings:
                return answer
        elif moves.readings and match.seat_of(post.author):
            is_fresh = author_of(post.parent.uri) == post.author.key or _is_after(post, position)
            if is_fresh and await threads.is_under_us(session, post):
                return moves
    return _NOTHING


def _answer(post: Post, talk: Talk, match: Match, position: ThreadPosition) -> Talk:
    is_under_it = post.parent is not None and post.parent.uri == position.challenge_uri
    if match.invited is None:
        return talk.only(Accept) if is_under_it and not match.seat_of(post.author) else _NOTHING
    if not post.author.is_same(match.invited):
        return _NOTHING
    if is_under_it:
        return talk
    # An "OK" elsewhere in the thread, or a "yes" from before the challenge, is about other things.
    plain = replace(talk, guesses=()).only(Accept, Decline)
    return plain if post.at >= match.opened_at else _NOTHING


def _is_after(post: Post, position: ThreadPosition) -> bool:
    """A "roll!" that cheered the opponent on may be found only when the turn has passed."""
    return _latest_key(post) >= key_of(position.last.uri)


def _latest_key(post: Post) -> str:
    """Its author's device dates it and their server keys it, and either clock may be behind."""
    key, dated = key_of(post.ref.uri), make_tid(post.at, 1023)
    return max(key, dated) if is_tid(key) else dated
