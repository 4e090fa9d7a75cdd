"""What a bracket's rounds are called, by the side of the bracket that they are on."""

ROUND = "Round {round}"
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
"""By how many rounds follow."""
