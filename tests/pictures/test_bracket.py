import pickle
from io import BytesIO
from itertools import combinations
from random import Random

import pytest
from PIL import Image
from PIL.ImageColor import getrgb

from bot.games.brackets import Bracket, Format, How, most_fixtures, most_players
from bot.pictures.bracket import draw_bracket
from bot.pictures.bracket_sheet import Sheet
from bot.pictures.bracket_tree import tree_panels, trees
from bot.pictures.palette import POLLEN
from tests.support.brackets import PLANNED
from tests.support.names import called, isolate

NAMES = ["alice", "bob", "carol", "dan"]
AWKWARD = ["W" * 253, "Наташа", "山田太郎", "محمد", "🎲", "", "김민준"]


def played(format, size, share=1):
    bracket, random = Bracket(format, size), Random(size)
    while not bracket.is_over and len(bracket.log) < share * most_fixtures(format, size):
        fixture = random.choice(bracket.open())
        winner, loser = random.sample(fixture.seeds, 2)
        wins = random.choice([None, {winner: 1}, {winner: 2, loser: 1}])
        bracket.settle(fixture.number, winner, wins)
    return bracket


def assert_can_be_posted(picture):
    assert len(picture.png) < 950_000
    assert max(picture.size) <= 4096
    assert 0 < len(picture.alt) <= 1000


def gold(picture):
    image = Image.open(BytesIO(picture.png)).convert("RGB")
    return next(n for n, colour in image.getcolors(2**16) if colour == getrgb(POLLEN))


@pytest.mark.parametrize("share", [0, 0.6, 1])
@pytest.mark.parametrize("size", [2, 3, 5, 16])
@pytest.mark.parametrize("format", PLANNED)
def test_up_to_sixteen_players_keep_to_a_phones_width(format, size, share):
    picture = draw_bracket(played(format, size, share), (AWKWARD * 3)[:size], "T" * 300)
    assert_can_be_posted(picture)
    assert picture.size[0] == 1200


@pytest.mark.parametrize("format", PLANNED)
def test_the_largest_bracket_with_the_densest_names_can_be_posted(format):
    size, random = most_players(format), Random(0)
    han = bytes(b for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF) for b in (row, cell))
    names = ["".join(random.choices(han.decode("gb2312"), k=40)) for _ in range(size)]
    assert_can_be_posted(draw_bracket(played(format, size), names, "Cup"))


@pytest.mark.parametrize("format", [Format.SINGLE, Format.DOUBLE])
def test_every_fixture_has_a_place_of_its_own_and_stays_readable(format):
    for size in [*range(2, 70), 96, 128, 129, 130, 192, 193, 255, 256]:
        bracket = Bracket(format, size)
        forest = list(trees(bracket))
        matches = [each.number for each in bracket.fixtures() if each.how is not How.BYE]
        assert sorted(number for tree in forest for number in tree.rows) == matches
        for tree in forest:
            for one, another in combinations(tree.rows, 2):
                if (tree.column(one) == 0) == (tree.column(another) == 0):
                    assert abs(tree.rows[one] - tree.rows[another]) >= 1
        assert Sheet.of(tree_panels(bracket, ["a"] * size), 326).scale > 0.49


def test_the_alt_text_tells_what_is_being_played_and_what_was():
    bracket = Bracket(Format.SINGLE, 4)
    bracket.settle(1, 4, {4: 2, 1: 1})
    assert draw_bracket(bracket, NAMES, "Cup").alt == (
        "Cup: 4 players, single elimination, 1 of 3 decided. "
        "Semi-final, playing now: bob v carol. Semi-final: dan beat alice 2–1."
    )
    bracket.drop(2)
    bracket.settle(3, 3, {3: 1})
    assert draw_bracket(bracket, NAMES, "Cup").alt == (
        "Cup: 4 players, single elimination, 3 of 3 decided. "
        "Champion: carol. Second: dan. Third: alice. Final: carol beat dan. "
        "Semi-final: carol beat bob by walkover. Semi-final: dan beat alice 2–1."
    )


def test_a_round_robins_alt_text_is_its_table():
    bracket = Bracket(Format.ROUNDROBIN, 2)
    bracket.settle(1, 2, {2: 1})
    alt = draw_bracket(bracket, NAMES[:2], "Cup").alt
    assert alt.endswith("1. bob, won 1, lost 0. 2. alice, won 0, lost 1.")


@pytest.mark.parametrize("format", PLANNED)
def test_each_kind_of_result_looks_different(format):
    pictures = set()
    for result in [(1, None), (1, {1: 1}), (1, {1: 2}), (1, {1: 2, 4: 1}), (4, {4: 1})]:
        bracket = Bracket(format, 4)
        bracket.settle(1, *result)
        pictures.add(draw_bracket(bracket, NAMES, "Cup").png)
    assert len(pictures) == 5


@pytest.mark.parametrize("format", PLANNED)
def test_open_fixtures_and_the_champion_are_gold(format):
    bracket = Bracket(format, 4)
    two_open = gold(draw_bracket(bracket, NAMES, "Cup"))
    bracket.settle(1, 1)
    one_open = gold(draw_bracket(bracket, NAMES, "Cup"))
    assert one_open < two_open < gold(draw_bracket(played(format, 4), NAMES, "Cup"))


def test_a_name_that_the_fonts_lack_is_drawn_as_the_username():
    def draw(name):
        return draw_bracket(Bracket(Format.SINGLE, 2), ["alice", name], "Cup")

    assert draw(called("محمد", "mo")).png == draw("mo").png != draw("山田").png != draw("田山").png
    assert f"alice v {isolate('محمد')}" in draw(called("محمد", "mo")).alt


def test_a_bracket_can_cross_a_process_pool():
    arguments = played(Format.DOUBLE, 4), NAMES, "Cup"
    draw, sent = pickle.loads(pickle.dumps((draw_bracket, arguments)))
    assert draw(*sent) == draw_bracket(*arguments)


@pytest.mark.parametrize("format", PLANNED)
def test_with_no_game_nothing_is_gold_and_the_picture_says_so(format):
    bracket = Bracket(format, 4)
    while not bracket.is_over:
        fixture = bracket.open()[0]
        bracket.settle(fixture.number, fixture.seeds[0])
    picture = draw_bracket(bracket, NAMES, "Cup")
    assert "No podium, as no game was played" in picture.alt and "Champion" not in picture.alt
    assert gold(picture) < gold(draw_bracket(Bracket(format, 2), NAMES[:2], "Cup"))


def test_an_empty_place_moves_nobody_up():
    bracket = Bracket(Format.SINGLE, 4, log=((1, 1), (2, 2, 1, 0), (3, 1)))
    told = "No champion, as the winner finished no game. Second: bob. Third: carol. Final"
    assert told in draw_bracket(bracket, NAMES, "Cup").alt
