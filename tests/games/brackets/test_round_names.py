from bot.games.brackets import Side
from bot.text.plain import rounds


def test_every_side_of_a_bracket_has_names_for_its_rounds():
    assert set(rounds.EARLIER_ROUNDS) == set(rounds.LAST_ROUNDS) == set(Side)
