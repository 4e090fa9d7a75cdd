"""Events end once, and each act of a referee is announced once and does what it says."""

import math
import re
from collections import Counter

from tests.soak.audit_clocks import losses_on_time
from tests.soak.evidence import EVENT_OVER, time_of_id

_ENDED_BY = {
    "award": "An organiser has awarded",
    "replay": "An organiser has ordered a replay",
    "drop": "removed by an organiser",
}
_CALLED_OFF = "|".join([*_ENDED_BY.values(), "changed the draw", "The tournament was ended"])
_UNDONE_BY = {"pause": "resume", "drop": "add"}


def tournaments(evidence):
    sheets = [message for _, message in evidence.marked("Sign-up")]
    brackets = [message for _, message in evidence.marked("Bracket")]
    posts = [post.text for post in evidence.posts if post.is_bots]
    places = {"Discord": [], "Bluesky": posts}
    for message in sheets + brackets:
        place = f"Discord ({message.server})" if message.server else "Discord"
        places.setdefault(place, []).append(message.text)
    for place, texts in places.items():
        if not (planned := _numbers(texts)):
            yield f"none was planned on {place}"
        # An arena may pass while the bot is down, and a referee may leave a place empty.
        end = EVENT_OVER if "(" in place else "🥈"
        for number in planned - _numbers(text for text in texts if re.search(end, text)):
            yield f"#{number} on {place} has no champion"
    podiums = sum("Discord is over" in text for text in posts)
    placed = [each for each in brackets if "No podium" not in each.text]
    if podiums != len(placed):
        yield f"{len(placed)} brackets on Discord have {podiums} podium posts"


def pairings(evidence):
    """In a Swiss no pair finishes two games, and in no event has anyone two games at once."""
    ends, event_at = evidence.ends(), _events(evidence)
    met, busy_until = Counter(), {}
    for match_id, header in sorted(evidence.headers().items()):
        if match_id not in ends or not header.server:
            continue
        opened_at, pair = time_of_id(match_id), _pair(header)
        event = event_at(header.server, opened_at)
        met[event, pair] += 1
        if header.server == "Swiss" and met[event, pair] > 1:
            yield f"{' and '.join(pair)} met again in match {match_id}"
        for player in pair:
            if opened_at < busy_until.get((event, player), 0):
                yield f"{player} was still playing when match {match_id} opened"
            busy_until[event, player] = ends[match_id]


def rulings(evidence):
    standing = "\n".join(each.text for each in evidence.messages if each.is_standing)
    announced = Counter(re.findall("Reason: “(.*)”", standing))
    for act in evidence.acts:
        allowed = (0, 1) if act.answer is None else (int(act.is_done),)
        if act.reason and announced[act.reason] not in allowed:
            yield f"{act.reason} ({act.verb}) was announced {announced[act.reason]} times"
    headers = evidence.headers()
    for verb, words in _ENDED_BY.items():
        tried = [
            each
            for each in evidence.acts
            if each.verb == verb and (announced[each.reason] or not each.reason)
        ]
        for match_id in sorted(evidence.closings(words)):
            header = headers[match_id]
            if act := next((each for each in tried if _is_about(each, header)), None):
                tried.remove(act)
            else:
                yield f"match {match_id} was ended by no referee's {verb}"
    yield from _ignored(evidence, headers)
    yield from _standstills(evidence, headers)


def called_off(evidence):
    """Return the matches that a referee or the end of an arena stopped, which have no record."""
    told, ends = evidence.closings(_CALLED_OFF), evidence.ends()
    standing = dict(evidence.marked("Board"))

    def is_untold(match_id, header):
        """Such an end is not worth a new board, if the table has just been taken away."""
        has_cause = header.server == "arena" or any(
            each.verb in _ENDED_BY and _is_about(each, header) and each.at > time_of_id(match_id)
            for each in evidence.acts
        )
        return has_cause and header.was_taken and match_id not in standing and match_id not in ends

    return {
        match_id
        for match_id, header in evidence.headers().items()
        if header.server and (match_id in told or is_untold(match_id, header))
    }


def _ignored(evidence, headers):
    event_at = _events(evidence)
    for act in (each for each in evidence.acts if each.is_done and each.verb in _ENDED_BY):
        for match_id, ended_at in evidence.ends().items():
            header, opened_at = headers.get(match_id), time_of_id(match_id)
            if (
                header
                and act.player in _pair(header)
                and opened_at < act.at < act.answered_at < ended_at
                and event_at(header.server, opened_at) == event_at(act.server, act.at)
            ):
                yield f"match {match_id} was played out in spite of a referee's {act.verb}"


def _events(evidence):
    """Return a function that names the event which a server held at a time."""
    starts = [(each.server, each.versions[0].at) for _, each in evidence.marked("Sign-up")]
    return lambda server, at: (server, sum(server == its and began < at for its, began in starts))


def _standstills(evidence, headers):
    """No match opens or is lost on time in a pause, and none opens for a dropped player."""
    forfeits = losses_on_time(evidence).keys() & (ends := evidence.ends()).keys()
    for act in evidence.acts:
        if not (act.is_done and act.verb in _UNDONE_BY):
            continue
        later = (each for each in evidence.acts if each.server == act.server and each.at > act.at)
        until = next((each.at for each in later if each.verb == _UNDONE_BY[act.verb]), math.inf)
        for match_id, header in headers.items():
            if _is_about(act, header):
                if act.answered_at < time_of_id(match_id) < until:
                    yield f"match {match_id} opened in spite of a {act.verb}"
                if match_id in forfeits and act.answered_at < ends[match_id] < until:
                    yield f"match {match_id} was lost on time in spite of a {act.verb}"


def _pair(header):
    return tuple(sorted(set(re.findall(r"player\d+", header.versions[0].text))))


def _is_about(act, header):
    # A match that ended before it was first shown names at most its winner.
    is_theirs = act.player in (None, *_pair(header)) or len(_pair(header)) < 2
    return act.server == header.server and is_theirs


def _numbers(texts):
    return set(re.findall(r"Tournament #(\d+)", "\n".join(texts)))
