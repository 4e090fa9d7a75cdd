"""No move that was shown is lost or repeated. Dice are read from the words, as a player would."""

import re
from itertools import pairwise

from tests.soak.evidence import WAR_OVER
from tests.soak.tactics import FLIPS, war_round

_KEYCAP = "\ufe0f\u20e3"
# A line that tells of one turn. A long turn is cut short, and begins with "…".
_TURN = re.compile(
    r"(?::|^##|^player\d+|^Daisychain) ((?:\d+|🌼|…)(?: (?:\d+|🌼))*)(?= →| b| \d+ (?:for|left)|$)"
)
# Where a post has no room for a Seven-Up round's totals, it gives the round's length alone.
_BRIEF_ROUND = re.compile(r"^[^:\n]+: (\d+) rolls?\b", re.MULTILINE)


def dice_moves(evidence):
    boards, threads = evidence.boards(), evidence.threads(war=False)
    for record in evidence.records:
        match_id = record["matchId"]
        if board := boards.get(match_id):
            # A late edit may bring an old board back for a moment. If it stays, a clock runs out.
            texts = list(dict.fromkeys(each.text for each in board))
            asked = evidence.presses.get(match_id, 0)
            if "your turn" in board[-1].text:
                yield f"the board of {match_id} does not show its end"
        else:
            posts = threads.get(match_id, [])
            texts = [post.text for post in posts if post.is_bots]
            asked = sum(post.text in ("roll", "bank") for post in posts)
        played = _moves_by_people(record, by_button=board is not None)
        if not played - evidence.passes_taken(record) <= asked <= played:
            yield f"{asked} moves were made in {match_id}, and its record holds {played}"
        # New wording must not blind this check. A match of one move may be told without its dice.
        is_read = any(_turns_in(text, has_large_dice=True) for text in texts)
        if asked > 1 and not (is_read or _tells_every_length(record, texts)):
            yield f"no dice could be read in {match_id}"
        if text := _first_astray(record, texts):
            yield f"match {match_id} showed dice that its record does not have next: {text!r}"


def war_moves(evidence):
    for platform, games in evidence.wars().items():
        played = evidence.war_states.get(platform, {}).get("gamesPlayed")
        if played != len(games):
            yield f"{len(games)} games were shown on {platform}, and {played} were scored"
        for game_id, sights in games.items():
            if not WAR_OVER.search(sights[-1].text):
                yield f"game {game_id} does not show its end"
            # A board may be redrawn, but only ever as it was.
            under_way = [each.text for each in sights if not WAR_OVER.search(each.text)]
            for before, after in pairwise(under_way):
                first, second = war_round(before), war_round(after)
                is_undealt = first == second == 0 and "beacon" in after
                if after != before and not is_undealt and second != first + FLIPS:
                    yield f"game {game_id} went from round {first} to {second}"


def _moves_by_people(record, by_button):
    seats = [seat for seat, player in enumerate(record["players"], 1) if not player.get("bot")]
    if "turns" in record:
        turns = [turn for turn in record["turns"] if turn["player"] in seats]
        # The roll that starts a solo match is never played if the bot wins in its first turn.
        moves = sum(len(turn["rolls"]) + (turn["end"] == "bank") for turn in turns)
        return moves if "forfeitReason" in record else moves or 1
    rounds = [each for each in record["rounds"] if each["player"] in seats]
    if not by_button:
        return len(rounds)
    passes = sum(each["player"] in seats for each in record["rounds"][:-1])
    return sum(len(each["rolls"]) for each in rounds) + passes


def _tells_every_length(record, texts):
    told = [int(each) for text in texts for each in _BRIEF_ROUND.findall(text)]
    return "rounds" in record and told == [len(each["rolls"]) for each in record["rounds"]]


def _first_astray(record, texts):
    """Return the first text whose dice are not in the record, or come before those last shown."""
    if "turns" in record:
        turns = [turn["rolls"] for turn in record["turns"]]
    else:
        turns = [list(map(sum, each["rolls"])) for each in record["rounds"]]
    reached = 0, 0
    for text in texts:
        if shown := _turns_in(text, has_large_dice="turns" in record):
            reached = next((each for each in _places(shown, turns) if each >= reached), None)
            if reached is None:
                return text
    return None


def _turns_in(text, has_large_dice):
    """Return the dice of each turn that is told, or None for one that is cut short."""
    # Seven-Up's large dice only repeat the last roll.
    lines = [line for line in text.splitlines() if has_large_dice or _KEYCAP not in line]
    found = (_TURN.search(line.replace(_KEYCAP, "")) for line in lines)
    told = [each[1].replace("🌼", "1").split() for each in found if each]
    return [None if "…" in faces else list(map(int, faces)) for faces in told]


def _places(shown, turns):
    """Yield each turn and roll of the record at which these could have been the latest turns."""
    *ended, latest = shown
    for index in range(len(ended), len(turns)):
        before = zip(ended, turns[index - len(ended) : index], strict=True)
        is_next = latest is None or turns[index][: len(latest)] == latest
        if is_next and all(told in (None, turn) for told, turn in before):
            yield index, len(latest or turns[index][:15])
