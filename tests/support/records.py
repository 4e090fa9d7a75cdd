"""Seeded matches, played by the real rules, and their records."""

import random
from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import reduce
from operator import getitem

from bot.games.daisy import Daisy
from bot.games.dice import Dice
from bot.games.pledge import PostRef, Salt, pledge
from bot.games.sevenup import SevenUp
from bot.games.table import BOT_SEAT, Move, Verb
from bot.records.build import build_record
from bot.records.check import check_record
from bot.records.ids import make_tid
from bot.records.parts import RecordedPlayer
from bot.records.signature import SigningKey
from bot.records.verdict import Status

STARTED_AT = datetime(2026, 3, 14, 15, 9, 26, 535000, tzinfo=UTC)
ALICE = RecordedPlayer("did:plc:" + "a" * 24, "alice.test", "jade", is_bot=False)
BOB = RecordedPlayer("did:plc:" + "b" * 24, "bob.test", "brick", is_bot=False)
BOT = RecordedPlayer("did:plc:" + "c" * 24, "dicebot.test", "bone", is_bot=True)
# Fixed, so that every worker collects the same tests.
KEY = SigningKey(
    "did:key:zDnaeyGhUWdtbUm4EQByaaejE5Trc5NxsstyEmnKZ1XCDFNnp",
    "2dc55d90c9410a97c6ca85e482e76d77d65d569da2f17c8fbfa9415559cae54a",
)
OTHER_KEY = SigningKey(
    "did:key:zDnaeVG4EYLLGWAoHfdoUNayqZnbgrVUNEwChvyePUE8nnh7C",
    "f161d301e45924e5a6c4f242a8d93ca7d6db17315501eb22611c1f5e69b637d5",
)
SALT_POST = PostRef(f"at://{BOB.did}/app.bsky.feed.post/3mh2bvfpcm222", "bafyrei" + "d" * 52)


@dataclass
class Played:
    game: Daisy
    dice: Dice
    secret: str

    def record(self, players=None):
        players = players or [ALICE, BOT if self.game.terms.level else BOB]
        pledged = pledge(
            self.game.name, self.dice.match_id, self.game.pledge_terms, players[0].did, self.secret
        )
        return build_record(
            self.game, self.dice, players, pledge=pledged, secret=self.secret, created_at=STARTED_AT
        )


def play_match(
    seed=0, *, target=50, level=None, salt=None, bank_at=None, resign_after=None, dice_type=Dice
):
    """Play Alice against Bob, or against the bot if a level is given.

    People bank at `bank_at` in hand, or else on a whim. After `resign_after` moves one resigns.
    """
    rng = random.Random(seed)
    secret = rng.randbytes(32).hex()
    match_id = make_tid(STARTED_AT + timedelta(microseconds=rng.getrandbits(32)), 0)
    game = Daisy(target, level)
    dice = dice_type("daisy", match_id, salt or Salt.of_click(str(seed)))
    game.begin(dice.toss_coin(secret))
    moves = 0
    while not game.is_over:
        if moves == resign_after:
            game.play(1 if level else rng.choice((1, 2)), Move(Verb.RESIGN))
        elif level and game.awaited == BOT_SEAT:
            game.play(BOT_SEAT, game.bot_move())
        else:
            banks = game.in_hand >= (bank_at or rng.randint(1, 60))
            game.play(game.awaited, Move(Verb.BANK if banks else Verb.ROLL))
        if game.is_roll_called:
            game.resolve(dice.throw(secret))
        moves += 1
    return Played(game, dice, secret)


def play_sevenup(seed=0, salt=None):
    secret = random.Random(seed).randbytes(32).hex()
    game = SevenUp()
    dice = Dice("sevenup", make_tid(STARTED_AT, seed), salt or Salt.of_click(str(seed)))
    game.begin(dice.toss_coin(secret))
    while not game.is_over:
        game.play(game.awaited, Move(Verb.ROLL))
        while game.is_roll_called:
            game.resolve(dice.throw(secret))
    return Played(game, dice, secret)


def played_record(seed=0, **terms):
    """Return seat 1's copy of a match from `play_match`."""
    return play_match(seed, **terms).record()


def web_record(seed=0, **terms):
    """Return a record as the web game writes it, with no pledge."""
    record = played_record(seed, **terms)
    del record["daisychain"]
    return record


ABSENT = object()


def edited(record, path, value):
    """Return a copy with the value at a dotted path, such as `turns.0.end`, set or `ABSENT`."""
    record = deepcopy(record)
    *parents, last = (int(step) if step.lstrip("-").isdigit() else step for step in path.split("."))
    holder = reduce(getitem, parents, record)
    if value is ABSENT:
        del holder[last]
    else:
        holder[last] = value
    return record


def failures(record):
    """Return the names of the checks that a record fails."""
    return {name for name, status in check_record(record).checks.items() if status is Status.FAILED}
