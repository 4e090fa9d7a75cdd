"""Tables of words that mypy cannot hold complete."""

import pytest

from bot.games.brackets import Side
from bot.games.daisy import Turn, TurnEnd
from bot.games.pledge import SaltKind
from bot.games.table import Foul
from bot.model.outcomes import AccountChange, Reason
from bot.model.people import Obstacle, Publishing
from bot.model.schedule import WhenFault
from bot.model.tournaments import Stage
from bot.records.verdict import Status
from bot.text import brackets, daisy, fairness, phrases, refusals, remarks, tournaments


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        (refusals._CAUSES, [*Reason, *Foul, *WhenFault, *Obstacle]),
        (remarks._CHANGES, AccountChange),
        (remarks._PUBLISHING, Publishing),
        (phrases.OBSTACLES, Obstacle),
        (fairness._DICE_LINES, [*SaltKind, fairness.BEACON]),
        (fairness._DEAL_LINES, [*SaltKind, fairness.BEACON]),
        (fairness._SALTS, [*SaltKind, fairness.BEACON]),
        (fairness._TRUSTED, [*SaltKind, fairness.BEACON]),
        (phrases._MARKS, Status),
        (brackets.SIDES, Side),
        (tournaments._STAGES, [stage for stage in Stage if stage.is_live]),
    ],
)
def test_every_member_has_words_of_its_own(table, keys):
    assert set(table) == set(keys)
    assert len(table) == len(keys)


def test_every_end_of_a_turn_is_told_differently():
    assert len({daisy.tell_end(Turn(1, [4], end)) for end in TurnEnd}) == len(TurnEnd)
