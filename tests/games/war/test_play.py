import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.war.cards import FIRST_JOKER, Decks, card_of, deal, label
from bot.games.war.forecast import forecast
from bot.games.war.play import Ending, play
from bot.games.war.rules import Rules, every_rule_set


def decks(mine, theirs):
    def cards(ranks, suit):
        return [FIRST_JOKER if rank == 15 else card_of(rank, suit) for rank in ranks]

    return Decks(cards(mine, "♠"), cards(theirs, "♥"))


def labels(cards):
    return " ".join(map(label, cards))


@pytest.mark.parametrize("rules", every_rule_set(), ids=lambda rules: rules.pledge_terms[0])
def test_every_deal_under_every_rule_set_ends(rules):
    for number in range(15):
        story = play(rules, deal(rules, "secret", str(number)), until=1_000_000)
        assert story.ending
        assert story.round <= (rules.cap or story.round)


@given(st.sampled_from(every_rule_set()), st.text(), st.integers(0, 300))
def test_cards_are_conserved(rules, salt, rounds):
    story = play(rules, deal(rules, "secret", salt), until=rounds)
    held = story.decks.player + story.decks.computer
    conceded = story.flips[-1].pot if story.ending and story.ending.reason == "war-bust" else 0
    assert len(set(held)) == len(held) == rules.deck_size - conceded


def test_a_won_pot_goes_under_in_the_order_it_was_laid():
    story = play(Rules(warCards="1"), decks([5, 2, 9, 3], [5, 4, 8, 6]), until=1)
    assert labels(story.decks.player) == "3♠ 5♠ 5♥ 2♠ 4♥ 9♠ 8♥"
    assert (story.wars, story.biggest_pot) == (1, 6)


@pytest.mark.parametrize(
    ("rules", "mine", "theirs", "ending"),
    [
        (Rules(), [14], [2], Ending("player", "out-of-cards")),
        (Rules(aceRank="low"), [14], [2], Ending("computer", "out-of-cards")),
        (Rules(jokers="on"), [14], [15], Ending("computer", "out-of-cards")),
        (Rules(warCards="1"), [5, 2, 3], [5, 4], Ending("player", "war-bust")),
        (Rules(), [5, 2, 3], [5], Ending("computer", "war-bust")),
        (Rules(midWarBust="split"), [15], [15], Ending("draw", "round-cap-tie", is_endless=True)),
    ],
)
def test_endings(rules, mine, theirs, ending):
    story = play(rules, decks(mine, theirs))
    assert (story.ending, story.round) == (ending, 1)


def test_the_forecast_finds_the_known_share_of_endless_deals():
    assert forecast(Rules()).endless_share == pytest.approx(0.1, abs=0.04)
    assert forecast(Rules()).typical_rounds == pytest.approx(400, rel=0.25)
    assert forecast(Rules(roundCap="26")).endless_share == 0
