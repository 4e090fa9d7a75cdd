"""What a seat shows. Everything is `Text`, so the house's words are never markup."""

from datetime import UTC, datetime

from rich.console import Console
from rich.text import Text

from bot.atproto.posts import web_url
from bot.games.daisy import Daisy
from bot.games.table import SEATS, other
from bot.model.match import Match, Phase, Player
from bot.model.people import Person, Place, Platform
from bot.seat.follower import Follower
from bot.seat.journal import SeatAction
from bot.seat.replay import Replay
from bot.terminal.boards import daisy_board
from bot.terminal.screen import TEXT_STYLE
from bot.text import seat as words
from bot.text.daisy import DaisyNarrator

printable = TEXT_STYLE.escape


class View:
    def __init__(self, console: Console, player_name: str) -> None:
        self.rival_name = words.UNNAMED_RIVAL
        self._console = console
        self._player_name = player_name
        self._shown: set[str] = set()
        self._position: tuple[int, int] | None = None
        self._is_prompting = False

    def say(self, text: str, style: str = "") -> None:
        self._print(Text(printable(text), style=style))

    def warn(self, text: str) -> None:
        self.say(text, "yellow")

    def prompt(self, game: Daisy, *, is_typed: bool) -> None:
        self.say(words.ROLL_OR_BANK if game.rolls else words.ROLL, "cyan")
        if is_typed:
            self._console.print(Text("› ", style="bold cyan"), end="")
            self._is_prompting = True

    def typed(self) -> None:
        self._is_prompting = False

    def show(self, follower: Follower) -> None:
        """Show what is new."""
        pledge, replay = follower.pledge, follower.replay
        if pledge is None or follower.position is None:
            return
        if self._is_first("pledge"):
            narrator = DaisyNarrator(Daisy(pledge.terms.target or 0, pledge.terms.level), ())
            self.say(words.HEADING.format(title=narrator.title(), match_id=pledge.match_id), "bold")
            self.say(" ".join(narrator.rules()))
            self.say(words.PLEDGE.format(pledge=pledge.pledge), "dim")
            self.say(web_url(follower.position.ref.uri), "dim")
        if replay and replay.game.first:
            self._board(replay)
        is_moving = (
            follower.unanswered is not None and follower.unanswered.deed is not SeatAction.READY
        )
        is_waiting = not (follower.is_over or follower.owed or is_moving)
        turn = replay.game.turns_played if replay else None
        if is_waiting and self._is_first(f"wait {turn}"):
            waiting = words.WAITING if follower.rival else words.WAITING_FOR_ANYONE
            self.say(waiting.format(rival=self.rival_name), "dim")

    def result(self, replay: Replay) -> None:
        self.say(DaisyNarrator(replay.game, self._names(replay)).result(), "bold")

    def _board(self, replay: Replay) -> None:
        game, names = replay.game, self._names(replay)
        assert game.first is not None
        if self._is_first("coin"):
            holding = words.THEY_HOLD if replay.is_rival_self_held else words.HOUSE_HOLDS
            self.say((words.YOU_HOLD if game.level else holding).format(rival=self.rival_name))
            self.say(words.COIN.format(name=names[game.first - 1]))
        position = game.turns_played, replay.dice.next_roll
        if position == self._position:
            return
        since = self._position[0] if self._position else max(0, game.turns_played - 1)
        self._position = position
        players = [
            Player(0, Person(Platform.BLUESKY, name, name), "", name, glaze)
            for name, glaze in zip(names, game.glazes, strict=False)
        ]
        place = Place(Platform.BLUESKY, "")
        match = Match("", place, game, "", Phase.PLAYING, players, datetime.now(UTC))
        self._print(Text(), *daisy_board(match, game, since, self._console.width))

    def _names(self, replay: Replay) -> list[str]:
        names = {replay.seat: self._player_name, other(replay.seat): self.rival_name}
        return [names[seat] for seat in SEATS]

    def _is_first(self, what: str) -> bool:
        is_first = what not in self._shown
        self._shown.add(what)
        return is_first

    def _print(self, *lines: Text) -> None:
        if self._is_prompting:
            self._is_prompting = False
            self._console.print()
        # Left to the terminal to wrap, so that hashes and links can be copied whole.
        for line in lines:
            self._console.print(line, soft_wrap=True)
