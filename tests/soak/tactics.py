"""What a player chooses, from the words in front of them."""

import re

TARGET = 20
FLIPS = 10
_BANK_AT = 7
_PATIENT_ROUNDS = 50


def should_bank(text):
    in_hand = re.search(r"(\d+) (?:in hand|this turn)", text)
    return bool(in_hand) and int(in_hand[1]) >= _BANK_AT


def war_round(text):
    played = re.search(r"Cards after (\d+) round", text)
    return int(played[1]) if played else 0


def flip(text):
    return f"flip {FLIPS}" if war_round(text) < _PATIENT_ROUNDS else "flip all"
