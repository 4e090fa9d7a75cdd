from openskill.models import PlackettLuce

from bot.games.table import Feat


async def test_matches_between_people_are_rated_and_others_only_counted(club):
    for loser in ("bob", "alice", "alice"):
        await club.start()
        await club.say(loser, "resign")
    await club.say("alice", "daisy")
    await club.say("alice", "roll")
    await club.say("alice", "resign")

    model = PlackettLuce()
    [alice], [bob] = model.rate([[model.rating()], [model.rating()]])
    for _ in range(2):
        [bob], [alice] = model.rate([[bob], [alice]])
    shown = await club.say("carol", "stats @alice")
    stats = shown.stats
    assert (stats.mu, stats.sigma, shown.rank) == (alice.mu, alice.sigma, 2)
    assert (stats.won, stats.lost, stats.streak, stats.lost_to_bot) == (1, 2, -2, 1)
    leaders = (await club.say("carol", "leaderboard")).leaders
    assert [(person.name, each.streak) for person, each in leaders] == [("bob", 2), ("alice", -2)]

    await club.say("bob", "forget me")
    shown = await club.say("alice", "stats")
    assert (shown.stats, shown.rank) == (stats, 1)
    assert len((await club.say("carol", "leaderboard")).leaders) == 1


async def test_bests_are_kept_and_seven_up_is_not_rated(club):
    games = [(await club.finish(await club.start("sevenup"))).game for _ in range(3)]
    stats = (await club.say("alice", "stats")).stats
    lengths = [length for game in games for length in game.lengths(1)]
    assert (stats.bests[Feat.LONGEST], stats.bests[Feat.QUICKEST]) == (max(lengths), min(lengths))
    assert (await club.say("alice", "leaderboard")).leaders == []

    game = (await club.finish(await club.start())).game
    kept = [sum(turn.rolls) for turn in game.turns if turn.seat == 1 and 1 not in turn.rolls]
    assert (await club.say("alice", "stats")).stats.bests[Feat.BEST_TURN] == max(kept)
