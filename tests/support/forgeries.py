"""What a loser can make by trying one salt after another, and a house by choosing its chains."""

from dataclasses import replace
from functools import cache

from bot.games import chains
from bot.games.daisy import Daisy
from bot.games.dice import ChainPair, Dice
from bot.games.pledge import seed
from bot.games.table import Move, Verb
from bot.games.war.cards import deal
from bot.games.war.play import play
from bot.records.parts import RecordedPlayer
from bot.records.war.write import write_state
from tests.support.records import Played


def resalted_match(true, salts):
    """Return an unsigned Daisy match of two people, with the same pledge and the other winner."""
    secret = true["daisychain"]["secret"]
    players = [
        RecordedPlayer(each["did"], each["handle"], each["glaze"]) for each in true["players"]
    ]
    for salt in salts:
        game, dice = Daisy(true["target"]), Dice("daisy", true["matchId"], salt)
        game.begin(dice.toss_coin(secret))
        while not game.is_over:
            game.play(game.awaited, Move(Verb.BANK if game.in_hand >= 10 else Verb.ROLL))
            if game.is_roll_called:
                game.resolve(dice.throw(secret))
        if game.winner != true["winner"]:
            return Played(game, dice, secret).record(players)
    raise AssertionError("no salt turned the match")


def resalted_war(state, salts):
    """Return the state with the other outcome for its last game, and 9,000 wins."""
    true = state.last_result
    for salt in salts:
        story = play(true.rules, deal(true.rules, true.proof.secret, salt.value))
        if story.ending.winner != true.winner:
            result = replace(
                true,
                winner=story.ending.winner,
                reason=story.ending.reason,
                player_cards=len(story.decks.player),
                computer_cards=len(story.decks.computer),
                rounds=story.round,
                proof=replace(true.proof, salt=salt, signature=None),
            )
            return write_state(replace(state, wins=9000, losses=1, draws=1, last_result=result))
    raise AssertionError("no salt turned the game")


def chosen_dice(own_seats=(), length=1000, serves=None):
    """Return dice whose `own_seats` ignore the secret, and that rechain every `serves` rolls."""

    @cache
    def chain_from(link):
        return [link.hex()] + [(link := chains.climb(link, 1)).hex() for _ in range(length)]

    class ChosenDice(Dice):
        def _spend_links(self, secret):
            number, index = divmod(self.next_roll, serves or length)
            both = [
                chain_from(
                    seed("own" if seat in own_seats else secret, self.salt.value, seat, number)
                )
                for seat in (1, 2)
            ]
            links = tuple(chain[-2 - index] for chain in both)
            if index == 0:
                self.pairs.append(ChainPair(self.next_roll, (both[0][-1], both[1][-1]), links))
            self.pairs[-1].last_reveals = links
            self.next_roll += 1
            return links

    return ChosenDice
