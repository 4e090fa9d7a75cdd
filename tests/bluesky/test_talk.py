"""A post is read in the light of the one that it answers."""

import pytest

from bot.games.strategy import Level
from bot.games.table import Terms
from bot.model.commands import FIRST_GAME
from bot.model.match import Phase
from bot.model.people import Person, Platform
from tests.support.publishing_bench import open_bench, text


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path, war={"refs": ["did:plc:rita"]}) as bench:
        yield bench


def person(name):
    return Person(Platform.BLUESKY, f"did:plc:{name}", f"{name}.test")


async def match_of(bench, name):
    return next(iter(await bench.store.read.matches.live_naming(person(name))), None)


async def replies(bench, name, words, under=None):
    post = bench.say(name, words, under)
    await bench.step()
    return bench.replies_to(post)


async def challenge(bench):
    asked = bench.say("ann", "@house.test daisy vs @ben.test to 100")
    await bench.step()
    return asked, bench.replies_to(asked)[0]


async def my_turn(bench, has_points=True):
    """Return who is awaited, their opponent, and the board."""
    board = await bench.answer_to("ben", "accept", (await challenge(bench))[1])
    while True:
        match = await match_of(bench, "ann")
        me = match.awaited.name.removesuffix(".test")
        if match.game.in_hand or not has_points:
            return me, "ann" if me == "ben" else "ben", board
        board = await bench.answer_to(me, "roll", board)


async def result(bench):
    me, _, board = await my_turn(bench)
    return await bench.answer_to(me, "resign", board)


async def moves_made(bench):
    return (await match_of(bench, "ann")).move


@pytest.mark.parametrize("words", ["Ooh how do I play this?", "I want to play!"])
async def test_a_stranger_under_a_result_is_introduced_and_dealt_a_game(bench, words):
    introduction, pledge = await replies(bench, "cat", words, await result(bench))
    assert "add up" in text(introduction) and len(text(introduction).splitlines()) == 2
    dealt = await match_of(bench, "cat")
    assert (dealt.game.terms, dealt.phase) == (FIRST_GAME, Phase.SOLO)
    await bench.answer_to("cat", "2", pledge)
    # The bot may reach 20 before the next move.
    played = await bench.reload(dealt)
    assert played.phase is Phase.PLAYING or max(played.game.scores) >= FIRST_GAME.target


async def test_someone_who_has_played_gets_help_and_no_game(bench):
    await result(bench)
    assert "“daisy rules”" in text(await bench.answer_to("ann", "@house.test how do I play?"))
    assert await match_of(bench, "ann") is None


async def test_a_strangers_rematch_is_an_offer_of_their_own_game(bench):
    offer = await bench.answer_to("cat", "rematch", await result(bench))
    assert text(offer).endswith("against me? Reply yes.")
    assert await match_of(bench, "cat") is None
    await bench.answer_to("cat", "yes please", offer)
    assert (await match_of(bench, "cat")).is_solo


async def test_a_player_asks_for_a_rematch_in_passing(bench):
    await bench.answer_to("ann", "GG! Rematch?", await result(bench))
    assert (await match_of(bench, "ann")).invited.key == "did:plc:ben"


@pytest.mark.parametrize(
    ("name", "words"),
    [("cat", "lol what a comeback"), ("ann", "gg"), ("cat", "a daisy 😂"), ("cat", "ok")],
)
async def test_talk_under_a_result_gets_no_answer(bench, name, words):
    assert await replies(bench, name, words, await result(bench)) == []


@pytest.mark.parametrize(
    "words", ["@ben.test you would love @house.test", "had fun with @house.test today"]
)
async def test_a_post_about_the_bot_gets_no_answer(bench, words):
    assert await replies(bench, "cat", words) == []


@pytest.mark.parametrize(
    "words",
    [
        "@ben.test I challenge you to Daisy! @house.test",
        "@house.test challenge @ben.test to a game of Daisy",
    ],
)
async def test_a_challenge_in_a_sentence(bench, words):
    await bench.answer_to("ann", words)
    match = await match_of(bench, "ann")
    assert (match.invited, match.game.terms) == (person("ben"), Terms("daisy", 50))


@pytest.mark.parametrize("under", [0, 1])
@pytest.mark.parametrize(
    ("words", "phase"),
    [("Sure!", Phase.PLAYING), ("No", None), ("maybe later", Phase.CHALLENGE)],
)
async def test_a_challenge_is_answered_under_it_or_its_pledge(bench, under, words, phase):
    answers = await replies(bench, "ben", words, (await challenge(bench))[under])
    if phase is Phase.PLAYING and under == 0:
        await bench.answer_to("ben", "Ok", answers[0])  # The pledge, shown again.
    assert getattr(await match_of(bench, "ann"), "phase", None) is phase


@pytest.mark.parametrize("words", ["Stop tagging me", "Leave me alone"])
async def test_asking_for_peace_mutes(bench, words):
    await bench.answer_to("ben", words, (await challenge(bench))[1])
    assert (await bench.store.read.accounts.contact("did:plc:ben")).is_muted


@pytest.mark.parametrize("words", ["should I bank?", "roll or bank, hmm", "I might resign soon"])
async def test_the_awaited_player_is_always_answered(bench, words):
    me, _, board = await my_turn(bench)
    await bench.answer_to(me, "mute", board)
    before = await moves_made(bench)
    for _ in range(10):
        assert "“bank”" in text(await bench.answer_to(me, words, board))
    assert await moves_made(bench) == before


@pytest.mark.parametrize("words", ["bank?", "“bank”", "'bank'", "bnak"])
async def test_a_doubtful_move_waits_for_a_yes_across_a_restart(bench, words):
    me, other, board = await my_turn(bench)
    asked = await bench.answer_to(me, words, board)
    in_hand = (await match_of(bench, me)).game.in_hand
    assert text(asked) == f"Bank your {in_hand} points? Reply yes."
    await bench.restart()
    await replies(bench, other, "yes", asked)
    assert sum((await match_of(bench, me)).game.scores) == 0
    await bench.answer_to(me, "Yep!", asked)
    assert sum((await match_of(bench, me)).game.scores) == in_hand


@pytest.mark.parametrize("answer", ["no", "ok wait", "yes?", "yes if I must", "ok roll"])
async def test_only_a_clear_yes_resigns(bench, answer):
    me, _, board = await my_turn(bench)
    asked = await bench.answer_to(me, "ugh I give up", board)
    await bench.answer_to(me, answer, asked)
    assert await match_of(bench, me)


async def test_a_yes_belongs_to_the_question_that_it_answers(bench):
    me, _, board = await my_turn(bench)
    banking = await bench.answer_to(me, "bank?", board)
    resigning = await bench.answer_to(me, "I give up", board)
    await bench.answer_to(me, "ok", board)
    assert await match_of(bench, me)
    await bench.answer_to(me, "yes", resigning)
    assert await match_of(bench, me) is None
    assert "no question open" in text(await bench.answer_to(me, "yes", banking))


async def test_a_question_lapses_after_a_day(bench):
    helped = await bench.answer_to("ann", "@house.test help")
    asked = await bench.answer_to("ann", "“Forget me” 😂", helped)
    assert "can't be undone" in text(asked)
    await bench.step(86_401)
    assert "no question open" in text(await bench.answer_to("ann", "yes", asked))


async def test_a_move_under_the_opponents_talk_counts(bench):
    me, other, board = await my_turn(bench)
    luck = bench.say(other, "Good luck!", board)
    assert await replies(bench, me, "thanks, keep going yourself", luck) == []
    before = await moves_made(bench)
    await bench.answer_to(me, "Roll", luck)
    assert await moves_made(bench) == before + 1


async def test_cheering_the_opponent_on_is_never_played_later(bench):
    me, other, board = await my_turn(bench)
    musing = bench.say(me, "hmm", board)
    assert await replies(bench, other, "roll!", musing) == []
    await bench.answer_to(me, "bank", board)
    before = await moves_made(bench)
    await bench.step(60)
    assert await moves_made(bench) == before


async def test_a_move_word_elsewhere_in_the_thread_is_talk(bench):
    root = bench.say("cat", "Where do you keep your money?")
    pledge = await bench.answer_to("ann", "@house.test daisy", root)
    await bench.step()
    assert await replies(bench, "ann", "roll", bench.say("cat", "Bread or roll?", root)) == []
    await bench.answer_to("ann", "roll", pledge)


async def test_a_move_under_ones_own_unanswered_move_follows_it(bench):
    me, _, board = await my_turn(bench, has_points=False)
    roll = bench.say(me, "Roll", board)
    bank = bench.say(me, "Bank", roll)
    await bench.step()
    [turn] = (await match_of(bench, me)).game.turns
    assert len(turn.rolls) == 1
    assert len(bench.replies_to(bank)) == (turn.rolls != [1])


async def test_two_replies_to_one_board_are_one_move(bench):
    pledge = await bench.answer_to("ann", "@house.test daisy to 100")
    board = await bench.answer_to("ann", "2", pledge)
    assert "Roll at least once" in text(await bench.answer_to("ann", "bank", board))
    moved = await bench.answer_to("ann", "roll to 2", board)
    before = await moves_made(bench)
    again = await bench.answer_to("ann", "Roll to 20", board)
    assert await moves_made(bench) == before
    why, standing, *_ = text(again).splitlines()
    assert "already moved on that post" in why
    assert standing in text(moved)


@pytest.mark.parametrize(
    "words",
    [
        *("yes! to 30?", "sure, to 30", "yes, sevenup though", "I'm down, 20 points"),
        *("yes! best of 3?", "yes, shorter game please", "sure, after work", "sure, at 8pm"),
        *("yes, on friday", "yes, this evening", "sure, give me 10 minutes", "sure, half an hour"),
    ],
)
async def test_a_yes_on_other_terms_is_asked_about(bench, words):
    asked = await bench.answer_to("ben", words, (await challenge(bench))[1])
    assert text(asked) == "Accept the challenge, and start Daisy to 100 now? Reply yes."
    assert (await match_of(bench, "ben")).phase is Phase.CHALLENGE


@pytest.mark.parametrize("words", ["play to 50", "make it 50", "make it to 50", "to 50 please"])
async def test_another_target_before_the_first_roll_plays_nothing(bench, words):
    pledge = await bench.answer_to("ann", "@house.test daisy to 100")
    assert "Roll until you have 50" in text(await bench.answer_to("ann", words, pledge))
    assert (await match_of(bench, "ann")).phase is Phase.SOLO


@pytest.mark.parametrize("words", ["ok", "ok lets play", "start", "ready", "Sure!"])
async def test_agreeing_to_begin_rolls_the_first_die(bench, words):
    await bench.answer_to("ann", words, await bench.answer_to("ann", "@house.test daisy to 100"))
    assert (await match_of(bench, "ann")).phase is Phase.PLAYING


@pytest.mark.parametrize("words", ["accept", "roll", "resign"])
async def test_a_challenger_is_told_how_to_withdraw(bench, words):
    pledge = await bench.answer_to("ann", "@house.test daisy open")
    assert text(await bench.answer_to("ann", words, pledge)).endswith("say “cancel”.")


@pytest.mark.parametrize(("words", "offer"), [("roll", "Flip 1 card?"), ("resign", "to the end")])
async def test_a_dice_move_in_a_game_of_war_is_offered_a_flip(bench, words, offer):
    board = await bench.answer_to("ann", "flip", await bench.answer_to("ann", "@house.test war"))
    assert offer in text(await bench.answer_to("ann", words, board))


async def test_a_rematch_of_war_may_be_asked_for_after_checking_the_game(bench):
    last = await bench.answer_to("ann", "@house.test war")
    for words in ("flip all", "Was this fair?", "rematch"):
        last = await bench.answer_to("ann", words, last)
    assert "WAR" in text(last) and "“flip" in text(last)


async def test_looking_around_does_not_keep_anyone_from_starting_a_game(bench):
    last = await bench.answer_to("ann", "@house.test help")
    for _ in range(7):
        last = await bench.answer_to("ann", "stats", last)
    assert await replies(bench, "ann", "stats", last) == []
    assert "pledge" in text(await bench.answer_to("ann", "daisy", last))


@pytest.mark.parametrize("words", ["oh no, here we go", "can't wait"])
async def test_eagerness_is_no_refusal(bench, words):
    answers = await replies(bench, "ben", words, (await challenge(bench))[1])
    assert not any("Turn the challenge down" in text(each) for each in answers)
    assert await match_of(bench, "ben")


async def test_a_tournament_is_made_joined_and_entered_in_loose_words(bench):
    asked = bench.say("org", "@house.test daisy tournament in 1h")
    await bench.step()
    [created] = bench.replies_to(asked)
    await bench.answer_to("ann", "I'm in!", asked)
    await bench.answer_to("ben", "me too", created)
    assert await replies(bench, "cat", "looks fun", asked) == []
    await bench.step(2760)
    call = bench.posts[-1]
    await bench.answer_to("ann", "Ready", call)
    await bench.answer_to("ben", "here", call)
    await bench.step(900)
    pledge = next(each for each in bench.posts[::-1] if "pledge" in text(each))
    await bench.answer_to("ann", "Here", pledge)
    await bench.answer_to("ben", "let's go!", pledge)
    assert (await match_of(bench, "ann")).phase is Phase.PLAYING


async def rules(bench):
    return (await bench.store.read.house_rules.in_force())[0]


async def test_a_rule_is_proposed_and_approved_by_bare_replies(bench):
    listed = await bench.answer_to("ann", "@house.test war rules")
    proposed = await bench.answer_to("ann", "Aces low", listed)
    await bench.answer_to("ben", "@house.test war — jokers on")
    assert await rules(bench) == 0
    await bench.answer_to("rita", "Approve", proposed)
    assert (await bench.store.read.house_rules.in_force())[1].aceRank == "low"


@pytest.mark.parametrize("words", ["jokers?? 😬", "war jokers?? 😬", "“war — add jokers”"])
async def test_a_referees_musing_changes_no_rule(bench, words):
    await replies(bench, "rita", f"@house.test {words}")
    listed = await bench.answer_to("rita", "@house.test war rules")
    assert text(await bench.answer_to("rita", "Aces low", listed)).endswith("Reply yes.")
    assert await rules(bench) == 0


async def test_replies_to_a_war_game_are_about_that_game(bench):
    dealt = await bench.answer_to("ann", "flip", await bench.answer_to("ann", "@house.test war"))
    board = await bench.answer_to("ann", "keep going", dealt)
    assert "ound 2" in text(board)
    assert "ound 2" in text(await bench.answer_to("ann", "status", board))
    ended = await bench.answer_to("ann", "flip all", board)
    assert "WAR" in text(await bench.answer_to("ann", "verify", ended))


async def test_forgetting_someone_drops_the_questions_that_name_them(bench):
    asked = await bench.answer_to("ann", "@house.test “daisy vs @ben.test”")
    await bench.answer_to("ben", "@house.test forget me")
    assert "no question open" in text(await bench.answer_to("ann", "yes", asked))


async def test_a_greeting_is_answered_with_what_there_is_to_play(bench):
    [answer] = await replies(bench, "cat", "@house.test hi there!")
    assert "“daisy”" in text(answer) and "didn't catch" not in text(answer)


async def test_asking_when_under_a_tournament_gives_its_start(bench):
    [created] = await replies(bench, "org", "@house.test tournament daisy tomorrow 19:00")
    [answer] = await replies(bench, "cat", "when is it?", created)
    assert "19:00" in text(answer)


async def test_a_yes_under_a_proposal_is_not_taken_for_a_challenge(bench):
    [proposal] = await replies(bench, "cat", "@house.test war — aces low")
    assert await replies(bench, "ben", "yes please!", proposal) == []


async def test_help_in_a_match_is_about_that_match(bench):
    pledge = await bench.answer_to("ann", "@house.test daisy easy to 30")
    rules = await bench.answer_to("ann", "what do I do?", pledge)
    assert "race to 30" in text(rules) and text(rules).endswith("Reply with your move.")
    match = await match_of(bench, "ann")
    await bench.answer_to("ann", "roll", rules)
    assert (await bench.reload(match)).phase is not Phase.SOLO


async def test_help_in_war_says_how_to_flip(bench):
    pledge = await bench.answer_to("ann", "@house.test war")
    assert "“flip" in text(await bench.answer_to("ann", "what do I do?", pledge))


async def test_quitting_before_the_first_move_calls_the_game_off(bench):
    pledge = await bench.answer_to("ann", "@house.test daisy")
    asked = await bench.answer_to("ann", "quit", pledge)
    assert "Call this game off?" in text(asked)
    await bench.answer_to("ann", "yes", asked)
    assert await match_of(bench, "ann") is None


@pytest.mark.parametrize(
    ("words", "answer"),
    [("cancel", "“resign”"), ("exit", "Resign, and"), ("end game", "Resign, and")],
)
async def test_whoever_wants_to_leave_a_match_is_shown_how(bench, words, answer):
    me, _, board = await my_turn(bench)
    before = await moves_made(bench)
    assert answer in text(await bench.answer_to(me, words, board))
    assert await moves_made(bench) == before


async def test_a_no_with_another_number_asks_about_that_number(bench):
    me, _, board = await my_turn(bench, has_points=False)
    asked = await bench.answer_to(me, "15?", board)
    assert "have 10 this turn" in text(await bench.answer_to(me, "no, 10", asked))


async def test_a_no_to_a_number_does_not_ask_about_it_again(bench):
    me, _, board = await my_turn(bench, has_points=False)
    asked = await bench.answer_to(me, "15?", board)
    assert "changed nothing" in text(await bench.answer_to(me, "no, not 15", asked))


async def solo_result(bench):
    post = await bench.answer_to("ann", "@house.test daisy easy to 10")
    while await match_of(bench, "ann"):
        post = await bench.answer_to("ann", "roll out", post)
    return post


@pytest.mark.parametrize(
    ("words", "question", "target", "level"),
    [
        ("rematch to 50", None, 50, Level.EASY),
        ("Rematch, perfect this time!", None, 10, Level.PERFECT),
        ("rematch on hard", None, 10, Level.PERFECT),
        ("rematch on max", None, 10, Level.PERFECT),
        ("rematch, max 30", None, 30, Level.EASY),
        ("rematch, first to 20 points max", None, 20, Level.EASY),
        ("rematch on hard, easy", "with me on easy?", 10, Level.EASY),
        ("rematch, medium, to 30", None, 30, Level.STEADY),
        ("I want a rematch, steady, first to 30", None, 30, Level.STEADY),
        ("rematch, make it 30", None, 30, Level.EASY),
        ("ok rematch, first to 30 wins", None, 30, Level.EASY),
        ("rematch, 30 this time", None, 30, Level.EASY),
        ("gg, that was easy. rematch", None, 10, Level.EASY),
        ("again to 30?", "Play a rematch to 30?", 30, Level.EASY),
        ("again but harder", "Play a rematch, on the same terms?", 10, Level.EASY),
    ],
)
async def test_a_rematch_has_the_terms_that_were_asked_for(bench, words, question, target, level):
    answer = await bench.answer_to("ann", words, await solo_result(bench))
    if question:
        assert question in text(answer)
        await bench.answer_to("ann", "yes", answer)
    assert (await match_of(bench, "ann")).game.terms == Terms("daisy", target, level)


@pytest.mark.parametrize("words", ["rematch to 0", "rematch to 5000"])
async def test_a_rematch_to_a_target_that_is_not_offered_is_refused(bench, words):
    assert "10 to 100" in text(await bench.answer_to("ann", words, await solo_result(bench)))
    assert await match_of(bench, "ann") is None


@pytest.mark.parametrize(
    ("words", "answer"), [("my games", "“status”"), ("where is my game?", "another thread")]
)
async def test_someone_who_has_lost_their_thread_is_led_back(bench, words, answer):
    await bench.answer_to("ann", "@house.test daisy")
    assert answer in text(await bench.answer_to("ann", f"@house.test {words}"))


@pytest.mark.parametrize(
    "words",
    ["nah rematch to 50", "I lost the rematch on easy", "great rematch, easy", "no rematch to 50"],
)
async def test_a_remark_with_terms_in_it_starts_no_rematch(bench, words):
    await replies(bench, "ann", words, await solo_result(bench))
    assert await match_of(bench, "ann") is None


async def test_easy_is_no_level_between_people(bench):
    await bench.answer_to("ann", "rematch, easy", await result(bench))
    assert (await match_of(bench, "ann")).invited == person("ben")


async def test_a_target_for_seven_up_is_not_taken_in_silence(bench):
    board = await bench.answer_to("ann", "@house.test sevenup")
    over = await bench.answer_to("ann", "finish", board)
    assert "on the same terms?" in text(await bench.answer_to("ann", "rematch to 30", over))
