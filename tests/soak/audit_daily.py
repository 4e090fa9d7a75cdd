"""Each entrant is told once what their last entry before the close scored with the day's round."""

import re
from collections import Counter
from datetime import UTC, datetime

from bot.games.daily import roll_turns
from bot.model.daily import round_of
from tests.support.beacon import signed_round

_RESULT = r"Daisy daily #1: (\d+) [🟩🌼]+\nRank (\d+) of (\d+)"


def daily_scores(evidence):
    if evidence.closes_at is None:
        return
    turns, told = turns_at(evidence.closes_at), results(evidence)
    scores = [score for each in told.values() for score, _, _ in each]
    for person in dict.fromkeys(each.person for each in evidence.entries):
        counting, shown = _may_count(evidence, person), told.get(person, [])
        is_in = any(_is_certain(evidence, each) for each in counting)
        if len(shown) > 1 or (is_in and not shown):
            yield f"{person} was told {len(shown)} results"
        for score, rank, players in shown:
            if score not in [score_of(turns, each.numbers) for each in counting]:
                yield f"{person} scored {score}, which their last entry does not give"
            if (rank, players) != (1 + sum(each > score for each in scores), len(scores)):
                yield f"{person} was ranked {rank} of {players} with {score}, among {scores}"
    own = {(name, str(each[0][0])) for name, each in told.items() if name in evidence.daily_shown}
    for text in _openings(evidence, 2)["Discord"]:
        if set(re.findall(r"^#\d+ (\w+): (\d+)", text, re.MULTILINE)) != own:
            yield f"the server's table is not what its players were told: {text!r}"


def daily_posts(evidence):
    if evidence.closes_at is None:
        return
    for day in (1, 2):
        for platform, texts in _openings(evidence, day).items():
            if len(texts) != 1:
                yield f"day {day} has {len(texts)} posts on {platform}"
    likes = Counter(evidence.liked)
    for uri in likes.keys() | {each.uri for each in evidence.entries if each.uri}:
        if likes[uri] != 1:
            yield f"{uri} has {likes[uri]} likes"


def results(evidence):
    """Return each score, rank and number of players that each person was told."""
    authors = {each.uri: each.person for each in evidence.entries if each.uri}
    texts = [(authors.get(post.parent), post.text) for post in evidence.posts if post.is_bots]
    told = {}
    for person, text in (*evidence.daily_shown.items(), *texts):
        if found := re.search(_RESULT, text):
            told.setdefault(person, []).append(tuple(map(int, found.groups())))
    return told


def turns_at(closes_at):
    return roll_turns(signed_round(round_of(datetime.fromtimestamp(closes_at, UTC))).signature)


def score_of(turns, numbers):
    score = 0
    for rolls, number in zip(turns, numbers, strict=True):
        in_hand = 0
        for face in rolls:
            if in_hand < number:
                in_hand = 0 if face == 1 else in_hand + face
        score += in_hand
    return score


def _is_certain(evidence, entry):
    return entry.taken_at is not None and entry.taken_at < evidence.closes_at


def _may_count(evidence, person):
    """Return their last entry with a receipt in time, and any later that was sent in time."""
    counting = []
    for entry in evidence.entries:
        if entry.person == person and entry.at < evidence.closes_at:
            counting = [entry] if _is_certain(evidence, entry) else [*counting, entry]
    return counting


def _openings(evidence, day):
    standing = (each.text for each in evidence.messages if each.is_standing)
    posts = (each.text for each in evidence.posts if each.is_bots)
    return {
        "Discord": [text for text in standing if f"daily #{day} is open" in text],
        "Bluesky": [text for text in posts if f"daily #{day}: how far" in text],
    }
