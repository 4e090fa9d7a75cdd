"""The promises that a soak holds the bot to. Each clause yields its violations."""

import re
from collections import Counter

from tests.soak.audit_clocks import allowances, clocks, losses_on_time, walkovers
from tests.soak.audit_moves import dice_moves, war_moves
from tests.soak.audit_repos import moves_in_time, played_moves, time_outs
from tests.soak.evidence import ID, time_of

_KILLS_PER_MATCH = 4
_SECRET = r"[0-9a-f]{64}"
_QUIET_LINE = r'\{.*"level": "(info|warning)".*\}'


def audit(evidence):
    return [
        f"{name}: {violation}"
        for name, clause in _CLAUSES.items()
        for violation in dict.fromkeys(clause(evidence))
    ]


def _replies(evidence):
    bots = [post for post in evidence.posts if post.is_bots]
    replies = Counter(post.parent for post in bots)
    played = played_moves(evidence)
    for post in evidence.posts:
        if replies[post.uri] > 1 or not (post.is_bots or replies[post.uri] or post.uri in played):
            yield f"{post.uri} ({post.text[:40]!r}) has {replies[post.uri]} replies"
    # Guests have no names, so the podiums of two Discord brackets can read the same.
    # So can the posts with which two matches leave their threads.
    moved = {
        post.uri: match_id
        for match_id, posts in evidence.threads(war=False).items()
        for post in posts
        if "your turn" in post.text
    }
    roots = [
        (post.text, moved.get(post.uri))
        for post in bots
        if not post.parent and "Discord is over" not in post.text
    ]
    yield from (f"{text!r} was posted twice" for text, _ in _repeated(roots))
    yield from (f"{uri} was rewritten" for uri in _repeated(evidence.posts_written))


def _messages(evidence):
    marks = [each.mark for each in evidence.messages if each.is_standing and each.mark[0]]
    yield from (f"{kind} {subject} is doubled" for kind, subject in _repeated(marks))
    yield from (f"Nudge {subject} outlived its match" for subject, _ in evidence.marked("Nudge"))


def _records(evidence):
    on_discord = {match_id for match_id, _ in evidence.marked("Match")}
    on_discord -= walkovers(evidence).keys()
    lapsed = {match_id for match_id, move in evidence.absences.items() if move == 0}
    begun = on_discord | (evidence.threads(war=False).keys() - lapsed)
    posted = re.findall(
        rf"(?:The record of|check) match ({ID})", "\n".join(p.text for p in evidence.posts)
    )
    held = {
        "records": Counter(each["matchId"] for each in evidence.records),
        "house copies": Counter(each["matchId"] for each in evidence.house_copies),
        "result posts": Counter(posted),
    }
    for noun, counts in held.items():
        for match_id in sorted(begun | counts.keys()):
            if counts[match_id] != (match_id in begun):
                yield f"match {match_id} has {counts[match_id]} {noun}"
    for match_id in on_discord - {
        subject for subject, _ in evidence.marked("Result", or_taken=True)
    }:
        yield f"match {match_id} shows no result on Discord"
    records = {each["matchId"]: each for each in evidence.records}
    for copy in evidence.house_copies:
        record = records.get(copy["matchId"], copy)
        if copy != record | {"daisychain": record["daisychain"] | {"houseCopy": True}}:
            yield f"the house copy of {copy['matchId']} is not its record"


def _verdicts(evidence):
    for name in [
        *(f"record {each['matchId']}" for each in evidence.records),
        *(f"house copy {each['matchId']}" for each in evidence.house_copies),
        *(f"WAR state on {platform}" for platform in evidence.war_states),
    ]:
        verdict = evidence.verdicts.get(name, {"ok": False, "problem": "no verdict"})
        if not verdict["ok"]:
            yield f"{name} does not verify: {verdict['problem']}"


def _tournaments(evidence):
    sheets = [message.text for _, message in evidence.marked("Sign-up")]
    brackets = [message.text for _, message in evidence.marked("Bracket")]
    posts = [post.text for post in evidence.posts if post.is_bots]
    for platform, texts in (("Discord", sheets + brackets), ("Bluesky", posts)):
        planned = _numbers(texts)
        if not planned:
            yield f"none was planned on {platform}"
        for number in planned - _numbers(text for text in texts if "🥈" in text):
            yield f"#{number} on {platform} has no champion"
    podiums = sum("Discord is over" in text for text in posts)
    if podiums != len(brackets):
        yield f"{len(brackets)} brackets on Discord have {podiums} podium posts"


def _secrets(evidence):
    ends = {
        each["daisychain"]["secret"]: (each["matchId"], time_of(each["createdAt"]))
        for each in evidence.records
    }
    for games in evidence.wars().values():
        for game_id, sights in games.items():
            for last in (each for each in reversed(sights) if "the biggest pot" in each.text):
                ends |= dict.fromkeys(
                    re.findall(rf"secret ({_SECRET})", last.text), (game_id, last.at)
                )
            # A Discord board never shows its secret, so any hash but the pledge is suspect.
            for early in (each for each in sights if "the biggest pot" not in each.text):
                hashes = set(re.findall(rf"(?<!pledge )\b{_SECRET}", early.text))
                if hashes - ends.keys():
                    yield f"game {game_id} showed a hash that is not its pledge"
    for sight in evidence.sights:
        for secret in ends.keys() & re.findall(_SECRET, sight.whole):
            if sight.at < ends[secret][1]:
                yield f"the secret of {ends[secret][0]} showed before its end"
    for number, log in enumerate(evidence.logs):
        for secret in ends.keys() & re.findall(_SECRET, log):
            yield f"the secret of {ends[secret][0]} is in log {number}"


def _logs(evidence):
    for number, log in enumerate(evidence.logs):
        if any(credential in log for credential in evidence.credentials):
            yield f"log {number} holds a token or password"
        if loud := [line for line in log.splitlines() if not re.fullmatch(_QUIET_LINE, line)]:
            yield f"log {number} holds an error: {loud[0][:300]}"


def _activity(evidence):
    """Players who have stalled would pass every other clause."""
    kills = sum(count for name, count in evidence.tally.items() if name.startswith("Kills"))
    begun = {"Discord": evidence.marked("Match"), "Bluesky": evidence.threads(war=False)}
    for platform, matches in begun.items():
        if len(matches) * _KILLS_PER_MATCH < kills:
            yield f"only {len(matches)} matches were begun on {platform} in {kills} kills"
    taken = {
        match_id for match_id, each in evidence.marked("Board", or_taken=True) if each.was_taken
    }
    if kills and not taken & losses_on_time(evidence).keys():
        yield "nobody whose board was taken away lost on time, so no allowance was put to the test"
    if kills and not time_outs(evidence):
        yield "no clock ran out on Bluesky, so no repo was put to the test"


def _repeated(items):
    return [item for item, times in Counter(items).items() if times > 1]


def _numbers(texts):
    return set(re.findall(r"Tournament #(\d+)", "\n".join(texts)))


_CLAUSES = {
    "moves": dice_moves,
    "flips": war_moves,
    "replies": _replies,
    "messages": _messages,
    "records": _records,
    "verdicts": _verdicts,
    "clocks": clocks,
    "allowances": allowances,
    "repos": moves_in_time,
    "tournaments": _tournaments,
    "secrets": _secrets,
    "logs": _logs,
    "activity": _activity,
    "process": lambda evidence: evidence.mishaps,
}
