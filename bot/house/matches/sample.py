"""A match between two made-up players, which no store holds."""

from copy import deepcopy
from dataclasses import dataclass
from datetime import datetime

from bot.games.beacon import PUBLIC_KEY
from bot.games.daisy import Daisy
from bot.games.pledge import Salt, pledge
from bot.games.table import Move, Verb
from bot.house.matches import lifecycle
from bot.model.match import Match, Phase, Player, Result
from bot.model.people import Person, Place, Platform
from bot.records.check import check_play
from bot.records.ids import GUEST_HANDLE, guest_did, make_tid
from bot.text.doctor import SAMPLE_PLAYERS

_TARGET = 20
_SECRET = "00" * 32


@dataclass(frozen=True, slots=True)
class SampleMatch:
    challenged: Match
    begun: Match
    finished: Match


def sample_match(place: Place, now: datetime) -> SampleMatch:
    # No platform can mention these people.
    first, second = (
        Player(
            0,
            Person(Platform.HOUSE, name, name),
            guest_did(name.encode()),
            GUEST_HANDLE,
            Daisy.glazes[index],
        )
        for index, name in enumerate(SAMPLE_PLAYERS)
    )
    match_id, game = make_tid(now, 0), Daisy(_TARGET)
    pledged = pledge(game.name, match_id, game.pledge_terms, first.did, _SECRET)
    match = Match(match_id, place, game, pledged, Phase.CHALLENGE, [first], now, second.person)
    challenged = deepcopy(match)

    match.players, match.invited, match.move = [first, second], None, 1
    lifecycle.start(match, _SECRET, Salt.of_click(match_id))
    begun = deepcopy(match)

    while game.awaited:
        game.play(game.awaited, Move(Verb.ROLL_TO, _TARGET))
        lifecycle.play_on(match, _SECRET)
        match.move += 1
    verdict = check_play(lifecycle.record_of(match, _SECRET, now), PUBLIC_KEY)
    match.phase, match.result = Phase.FINISHED, Result(_SECRET, verdict, now)
    return SampleMatch(challenged, begun, match)
