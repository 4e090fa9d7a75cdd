"""The promises that a soak holds the bot to. Each clause yields its violations."""

import re
from collections import Counter

from tests.soak.audit_beacon import beacon_of, salts
from tests.soak.audit_clocks import allowances, clocks, losses_on_time, walkovers
from tests.soak.audit_daily import daily_posts, daily_scores
from tests.soak.audit_events import called_off, pairings, rulings, tournaments
from tests.soak.audit_moves import dice_moves, war_moves
from tests.soak.audit_public import pages, profile, result_posts
from tests.soak.audit_repos import moves_in_time, played_moves, time_outs
from tests.soak.evidence import SECRET, WAR_OVER, time_of
from tests.soak.ingredients import missing_ingredients

_KILLS_PER_MATCH = 4
_QUIET_LINE = r'\{.*"level": "(info|warning)".*\}'


def audit(evidence):
    return [
        f"{name}: {violation}"
        for name, clause in _CLAUSES.items()
        for violation in dict.fromkeys(clause(evidence))
    ]


def _replies(evidence):
    bots = [post for post in evidence.posts if post.is_bots]
    # A call to an open seat stands beside the seat's own news, under its pledge.
    calls = [post for post in bots if "here is your table" in post.text]
    replies = Counter(post.parent for post in bots if post not in calls)
    for parent, _ in _repeated((post.parent, post.text) for post in calls):
        yield f"someone was called twice under {parent}"
    # The receipt for a daily entry is a like.
    played = played_moves(evidence) | set(evidence.liked)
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
    on_discord = set(evidence.headers())
    on_discord -= walkovers(evidence).keys() | called_off(evidence)
    lapsed = {match_id for match_id, move in evidence.absences.items() if move == 0}
    on_discord -= lapsed & evidence.closings("never rolled").keys()
    begun = on_discord | (evidence.threads(war=False).keys() - lapsed)
    held = {
        "records": Counter(each["matchId"] for each in evidence.records),
        "house copies": Counter(each["matchId"] for each in evidence.house_copies),
        "result posts": Counter(match_id for match_id, _ in result_posts(evidence)),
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
    checked = {
        **{f"record {each['matchId']}": each for each in evidence.records},
        **{f"house copy {each['matchId']}": each for each in evidence.house_copies},
        **{f"WAR state on {platform}": each for platform, each in evidence.war_states.items()},
    }
    for name, record in checked.items():
        verdict = evidence.verdicts.get(name, {"ok": False, "problem": "no verdict"})
        if not verdict["ok"]:
            yield f"{name} does not verify: {verdict['problem']}"
            continue
        for check in ("referee", "beacon") if beacon_of(record) else ("referee",):
            if verdict["checks"].get(check) != "passed":
                yield f"{name} does not pass `{check}`"


def _secrets(evidence):
    ends = {
        each["daisychain"]["secret"]: (each["matchId"], time_of(each["createdAt"]))
        for each in evidence.records
    }
    dated, played = evidence.ends(), set(re.findall(SECRET, str(evidence.war_states)))
    for games in evidence.wars().values():
        for game_id, sights in games.items():
            for last in (each for each in reversed(sights) if WAR_OVER.search(each.text)):
                ends |= dict.fromkeys(
                    re.findall(rf"secret ({SECRET})", last.text), (game_id, last.at)
                )
            # A Discord board never shows its secret, so any hash but the pledge is suspect.
            for early in (each for each in sights if not WAR_OVER.search(each.text)):
                hashes = set(re.findall(rf"(?<!pledge )\b{SECRET}", early.text))
                # A withdrawn pledge's secret is shown at once, and must not be the one played.
                withdrawn = re.findall(rf"Withdrawn: `\w+…`, secret `({SECRET})", early.text)
                hashes -= set(withdrawn) - played
                if hashes - ends.keys():
                    yield f"game {game_id} showed a hash that is not its pledge"
    for sight in evidence.sights:
        for secret in ends.keys() & re.findall(SECRET, sight.whole):
            if sight.at < ends[secret][1]:
                yield f"the secret of {ends[secret][0]} showed before its end"
    for visit in evidence.visits:
        for secret in ends.keys() & visit.hashes:
            # A game of WAR is dated only by its last post, which comes after its page.
            if visit.at < ends[secret][1] and ends[secret][0] in dated:
                yield f"the secret of {ends[secret][0]} was on {visit.path} before its end"
    for number, log in enumerate(evidence.logs):
        for secret in ends.keys() & re.findall(SECRET, log):
            yield f"the secret of {ends[secret][0]} is in log {number}"


def _logs(evidence):
    for number, log in enumerate(evidence.logs):
        if any(credential in log for credential in evidence.credentials):
            yield f"log {number} holds a token or password"
        if loud := [line for line in log.splitlines() if not re.fullmatch(_QUIET_LINE, line)]:
            yield f"log {number} holds an error: {loud[0][:300]}"


def _activity(evidence):
    """Players who have stalled would pass every other clause."""
    kills = evidence.kills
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
    "tournaments": tournaments,
    "pairings": pairings,
    "rulings": rulings,
    "salts": salts,
    "daily scores": daily_scores,
    "daily posts": daily_posts,
    "pages": pages,
    "profile": profile,
    "secrets": _secrets,
    "logs": _logs,
    "activity": _activity,
    "ingredients": missing_ingredients,
    "process": lambda evidence: evidence.mishaps,
}
