"""Model-labelled wordings, each said at its moment. See `tests/parsing/wordings`."""

import re
from dataclasses import replace
from pathlib import Path

from bot.games.table import Verb
from bot.house.routes import HANDLERS
from bot.house.talk.meaning import meant
from bot.model import commands
from bot.model.people import THE_HOUSE
from bot.model.talk import AskFirst, Audience, Introduce, Subject, Topic
from bot.parsing.talk import is_about_us, read
from bot.terminal.speakers import person_named

WORDINGS = Path(__file__).parents[1] / "parsing" / "wordings"


def rows(name):
    lines = (WORDINGS / name).read_text().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("# ")]


def label(command):
    match command:
        case commands.Play(move):
            return f"roll to {move.points}" if move.verb is Verb.ROLL_TO else move.verb.value
        case commands.Again():
            return "roll"
        case commands.Stop():
            return "bank"
        case commands.Challenge(terms, opponent):
            who = "solo" if opponent is THE_HOUSE else f"@{opponent.key}" if opponent else "open"
            parts = terms.game, who, terms.target and f"to {terms.target}", terms.level
            return " ".join(filter(None, parts))
        case Introduce():
            return "intro"
        case commands.Unclear() | commands.AskHelp() | commands.ShowStatus() | None:
            return "none"
    return type(command).__name__.lower()


async def understood(club, moment, text, expected):
    """Return what the house takes a text for, and whether it would ask first."""
    audience, topic = Audience.THE_TABLE, Topic(Subject.MATCH)
    if moment == "mention":
        audience, topic = Audience.THE_BOT, None
        if is_about_us(text.partition("@bot")[0]):
            audience = Audience.THE_TABLE
        text = re.sub(r"(?<!vs )(?<!challenge )(?<!against )@bot\b", " ", text)
    talk = replace(read(text, person_named, audience), topic=topic)
    async with club.house.transaction() as tx:
        if moment == "turn":
            # Whoever banks a number has that many in hand.
            [match] = await tx.tables.matches.live_at(club.origin("").place)
            number = re.search(r"\d+", text) if expected == "bank" else None
            match.game.rolls = [int(number[0]) if number else 9]
            await tx.tables.matches.save(match)
        name = (
            match.awaited.name if moment == "turn" else "cat" if moment == "challenged" else "dan"
        )
        command = await meant(
            tx, club.origin(name, moment if topic is None else "table"), talk, HANDLERS
        )
    is_asked = isinstance(command, AskFirst)
    return label(command.command if is_asked else command), is_asked


async def faults(club, cases):
    found = []
    for moment, text, expected in cases:
        taken, is_asked = await understood(club, moment, text, expected)
        if taken != expected and not (is_asked and expected == "none"):
            found.append((text, expected, taken))
        assert is_asked or taken != "resign" or re.fullmatch(r"(?i)(i )?resign\W*", text), text
    return found


async def test_moves(club):
    await club.start()
    assert await faults(club, [("turn", *row) for row in rows("moves.tsv")]) == []


async def test_challenges_and_their_answers(club):
    await club.say("ann", "daisy challenge @cat")
    assert await faults(club, rows("challenges.tsv")) == []


async def test_friendly_chatter_costs_no_question_and_other_talk_does(club):
    await club.start()
    cases = {
        "fortune favours the bold, roll": ("roll", False),
        "Roll, please and thank you.": ("roll", False),
        "Daisy, roll to 20": ("roll to 20", False),
        "my move: bank": ("bank", False),
        "bank pls, your turn @ben": ("bank", False),
        "bank, I'm not greedy": ("bank", False),
        "ben, I'll bank": ("bank", False),
        "ben, roll to 20": ("roll to 20", True),
        "roll again, ben": ("roll", True),
        "pro tip: roll to 20": ("roll to 20", True),
        "bank, then the post office": ("bank", True),
        "bank everything": ("bank", True),
        "bankk": ("bank", True),
        "yesterday went roll, bank, roll, bank": ("none", False),
        "@ben roll again, I dare you": ("none", False),
        "@ben stop tagging me in cat videos": ("none", False),
        "stop being so lucky": ("none", False),
    }
    assert {text: await understood(club, "turn", text, "") for text in cases} == cases
