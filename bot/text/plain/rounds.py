"""Rounds: what a bracket's are called, and how WAR's are logged in a record."""

ROUND = "Round {round}"
ROUND_OF = "Round {round} of {rounds}"
ARENA = "Arena"
EARLIER_ROUNDS = {
    "main": ROUND,
    "winners": "Winners' round {round}",
    "losers": "Losers' round {round}",
    "finals": "Grand final",
}
LAST_ROUNDS = {
    "main": {0: "Final", 1: "Semi-final", 2: "Quarter-final"},
    "winners": {0: "Winners' final"},
    "losers": {0: "Losers' final"},
    "finals": {0: "Grand final reset"},
}
"""By the side of the bracket, and then by how many rounds follow."""
_WAR_LOG = {
    "player": "Round {round}: {cards}, you take {pot}",
    "computer": "Round {round}: {cards}, the computer takes {pot}",
    "draw": "Round {round}: {cards}, {pot} are split",
    None: "Round {round}: {cards}, a side can't cover the war",
}


def war_log_line(round: int, pairs: list[tuple[str, str]], taker: str | None, pot: int) -> str:
    cards = ", war! ".join(f"{mine} v {theirs}" for mine, theirs in pairs)
    return _WAR_LOG[taker].format(round=round, cards=cards, pot=pot)
