from bot.games import chains
from bot.games.dice import Dice
from bot.games.pledge import Salt, seed

SECRET = "5e" * 32
SALT = Salt.of_click("1")


def dice_after(rolls):
    dice = Dice("daisy", "3my5klkhg227s", SALT)
    dice.toss_coin(SECRET)
    for _ in range(rolls):
        dice.throw(SECRET)
    return dice


def seeds(chain):
    return [seed(SECRET, SALT.value, seat, chain) for seat in (1, 2)]


def test_one_pair_of_chains_serves_the_coin_and_999_rolls():
    (pair,) = dice_after(999).pairs
    assert list(pair.commitments) == [chains.commitment(each).hex() for each in seeds(0)]
    assert list(pair.last_reveals) == [each.hex() for each in seeds(0)]


def test_roll_1000_begins_a_fresh_pair():
    _, fresh = dice_after(1000).pairs
    assert fresh.from_roll == 1000
    assert list(fresh.commitments) == [chains.commitment(each).hex() for each in seeds(1)]


def test_roll_numbers_do_not_restart_with_a_fresh_pair():
    dice = dice_after(999)
    links = [chains.link_at(each, 0).hex() for each in seeds(1)]
    thrown, expected = dice.throw(SECRET), chains.roll("daisy", dice.match_id, 1000, *links)
    assert [next(thrown) for _ in range(20)] == [next(expected) for _ in range(20)]
