"""Which of a post's readings fits the moment."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.games.daisy import Daisy
from bot.games.table import Move, Terms, Verb
from bot.house.accounts.players import is_referee
from bot.house.matches import lookup
from bot.house.talk.topics import TOPICS_KEPT
from bot.house.tournaments import entries, refereeing
from bot.house.transaction import Transaction
from bot.model import commands, daily, tournaments, war
from bot.model.commands import FIRST_GAME, Command
from bot.model.match import Match, Phase
from bot.model.people import THE_HOUSE, Origin
from bot.model.refereeing import RefereeCommand
from bot.model.talk import AskFirst, Audience, Guess, Introduce, Reply, Subject, Talk, Topic

_ANY_GAME = commands.Challenge(Terms("daisy"), THE_HOUSE)
_BOARD_MOVES = (commands.Play, commands.Again, commands.Stop)


async def meant(
    tx: Transaction, origin: Origin, talk: Talk, kinds: Iterable[type[Command]]
) -> Command | None:
    """Return what to do, or None for talk between people."""
    moment = _Moment(tx, origin, talk, await lookup.own_match(tx, origin, commands.MatchCommand()))
    command = await _answer(moment, kinds) or await moment.first_fit() or moment.fallback()
    if command and not isinstance(command, commands.Unclear):
        command = await moment.about_its_event(command)
        await tx.tables.conversations.close_question(origin)
    if isinstance(command, daily.EnterDaily) and origin.post:
        # People correct an entry by replying to it.
        topic = Topic(Subject.DAILY)
        await tx.tables.conversations.note_topic(origin.post.uri, topic, tx.now + TOPICS_KEPT)
    board = _board(origin, talk, command) if command and moment.is_playing else None
    if board and not await tx.tables.events.unseen(origin.place.platform, [board]):
        return commands.ShowStatus(is_repeat=True)
    return command


async def note_move(tx: Transaction, origin: Origin, talk: Talk, command: Command) -> None:
    """Two replies to one board are one move, as a double click is."""
    if board := _board(origin, talk, command):
        await tx.tables.events.claim(origin.place.platform, board, tx.now + TOPICS_KEPT)


def _board(origin: Origin, talk: Talk, command: Command) -> str | None:
    is_resigning = isinstance(command, commands.Play) and command.move.verb is Verb.RESIGN
    if talk.answers is None or is_resigning or not isinstance(command, _BOARD_MOVES):
        return None
    # A reminder and a hint show the same board as the post before them.
    topic = talk.topic if talk.topic and talk.topic.subject is Subject.MATCH else None
    return f"{origin.person.uid} {f'{topic.key} {topic.move}' if topic else talk.answers}"


async def _answer(moment: "_Moment", kinds: Iterable[type[Command]]) -> Command | None:
    """Take a yes or a no, unless it is said under a post of ours that asks nothing."""
    tx, talk, topic = moment.tx, moment.talk, moment.talk.topic
    reply = next((each.command for each in talk.guesses if isinstance(each.command, Reply)), None)
    is_to_a_question = topic.subject is Subject.QUESTION if topic else not talk.answers
    if reply is None or not is_to_a_question or talk.audience is Audience.OTHERS:
        return None
    asked = await tx.tables.conversations.open_question(moment.origin, kinds, tx.now)
    if asked is None or (topic and topic.key != asked.id):
        is_stray = topic and reply.is_yes and not await moment.first_fit()
        return reply if is_stray else None
    # "No, bank" and "OK, roll" say what they want.
    said = replace(moment, talk=talk.only(commands.Play))
    if command := await said.first_fit() or (asked.command if reply.is_yes else None):
        return command
    # "No, 10" corrects the question, and gets another.
    numbers = tuple(each for each in talk.guesses if _is_an_order(each.command))
    return await replace(moment, talk=Talk(None, numbers)).first_fit() or reply


def _is_an_order(command: Command) -> bool:
    return isinstance(command, commands.Play) and command.move.verb is Verb.ROLL_TO


@dataclass(frozen=True, slots=True)
class _Moment:
    """A post, and how things stand for its author where it was made."""

    tx: Transaction
    origin: Origin
    talk: Talk
    match: Match | None

    @property
    def is_awaited(self) -> bool:
        return self.match is not None and self.match.is_waiting_for(self.origin.person)

    @property
    def is_playing(self) -> bool:
        return self._is_in(Phase.SOLO, Phase.PLAYING, Phase.COIN)

    async def first_fit(self) -> Command | None:
        for guess in self.talk.readings:
            if command := await self._fit(guess):
                is_sure = guess.is_sure and not (guess.may_name_target and self._is_in(Phase.SOLO))
                return command if is_sure or isinstance(command, AskFirst) else AskFirst(command)
        return None

    def fallback(self) -> Command | None:
        """A plain command that does not fit still gets its refusal, which says why."""
        talk = self.talk
        is_cheering = isinstance(talk.plain, commands.Accept) and self._is_under(Subject.PROPOSAL)
        if talk.audience is Audience.OTHERS or is_cheering:
            return None
        # "Back" and "brb" are mostly small talk.
        is_aside = getattr(talk.plain, "is_return", False) or getattr(talk.plain, "is_pause", False)
        if is_aside and talk.audience is not Audience.THE_BOT:
            return commands.Unclear(False)
        if talk.may_mean(commands.Rematch) and self._is_under(Subject.RESULT) and not self.match:
            return AskFirst(commands.Challenge(FIRST_GAME, THE_HOUSE))
        return talk.plain or commands.Unclear(talk.audience is Audience.THE_BOT)

    async def about_its_event(self, command: Command) -> Command:
        """An invitation is outside its event's thread, so only its topic says which is meant."""
        if isinstance(command, AskFirst):
            return AskFirst(await self.about_its_event(command.command))
        if not isinstance(command, tournaments.TournamentCommand) or command.number:
            return command
        if (event := await self._event_above()) is None:
            return command
        events = self.tx.tables.tournaments
        if not event.stage.is_live and await events.numbers_at(self.origin.place.channel):
            return command
        return replace(command, number=event.number)

    async def _fit(self, guess: Guess) -> Command | None:
        """Return the command as it applies here, if it does."""
        command, tables, origin = guess.command, self.tx.tables, self.origin
        is_plain = command is self.talk.plain
        match command:
            case Reply():
                return None
            case _ if self.talk.topic and self._wants_the_seat(command):
                return commands.TakeSeat(match_id=self.talk.topic.key)
            case commands.Play(move) if self._is_under(Subject.WAR_GAME) and not self.match:
                # WAR has no dice and no resigning, so offer what comes nearest.
                flip = war.FlipCards(None if move.verb is Verb.RESIGN else 1)
                return AskFirst(flip) if is_plain else None
            case commands.Ready() if self._is_in(Phase.SOLO) and self._is_under(Subject.MATCH):
                # A roll is the only way to begin.
                return self._move(Move(Verb.ROLL), is_sure=True)
            case commands.Play(move):
                return (
                    self._move(move, is_sure=guess.is_sure) if not is_plain else self._plain_move()
                )
            case commands.Again() | commands.Stop() if not guess.is_sure:
                verb = Verb.ROLL if isinstance(command, commands.Again) else Verb.BANK
                return (
                    self._move(Move(verb), is_sure=False)
                    if self.match
                    else await self._rematch(commands.Rematch())
                )
            case commands.Rematch():
                return await self._rematch(command)
            case commands.Accept():
                return command if await self._may_accept() else await self._yes_to_an_event()
            case tournaments.CreateTournament() if not is_plain:
                # Beside an event, "tournament at 2pm!" is more likely about that one.
                is_beside_one = await tables.tournaments.numbers_at(origin.place.channel)
                is_unsure = is_beside_one or self._is_under(Subject.TOURNAMENT)
                return AskFirst(command) if is_unsure else command
            case commands.Decline(is_withdrawal):
                is_invited = self._is_in(Phase.CHALLENGE) and self.is_awaited
                fits = self._is_in(Phase.CHALLENGE, Phase.SOLO) if is_withdrawal else is_invited
            case commands.Ready() | tournaments.CheckIn():
                return await self._presence(command)
            case tournaments.Join(is_return=True) | tournaments.Leave(is_pause=True):
                live = await tables.tournaments.live_in(origin.place.league)
                fits = any(entries.suits(each, origin.person, command) for each in live)
            case tournaments.Leave() if guess.is_for_entrants:
                live = await tables.tournaments.live_in(origin.place.league)
                entered = [each for each in live if entries.is_in(each, origin.person)]
                fits = not self.match and bool(entered) and not any(e.bracket for e in entered)
            case tournaments.Join() | tournaments.Leave():
                is_asked_to_play = self._is_in(Phase.CHALLENGE) and self.is_awaited
                live = await tables.tournaments.live_in(origin.place.league)
                fits = bool(live) and not (is_asked_to_play and command.number is None)
            case commands.Challenge() if not is_plain:
                is_aside = self.talk.answers and self.talk.audience is Audience.THE_TABLE
                fits = self.match is None and (guess.is_sure or not is_aside)
            case war.Propose() if guess.is_sure and guess.under:
                # A proposal can be turned down, but a change that applies at once is asked first.
                is_open = self.tx.settings.war.admin == "anyone"
                fits = not (is_open or is_referee(self.tx, origin.person))
            case RefereeCommand() if not is_plain:
                fits = await refereeing.has_any(self.tx, origin)
            case Introduce():
                is_new = await tables.accounts.find(origin.person) is None
                is_invited = self._is_under(Subject.SEAT) or self._is_under(Subject.TOURNAMENT)
                fits = is_new and not (self.match or is_invited or origin.person.is_bot)
            case commands.AskHelp(game=None) if self.match and not is_plain:
                if self.is_playing:
                    return commands.AskHelp(self.match.game.name, self.match.game.terms)
                return commands.AskHelp(self.match.game.name)
            case commands.AskHelp(game=None) if self._is_under(Subject.TOURNAMENT) and not is_plain:
                event = await self._event_above()
                return commands.AskHelp(event.plan.terms.game) if event else command
            case commands.ShowStatus():
                return await self._status(command)
            case commands.Check(link=None) if not is_plain:
                is_result = self._is_under(Subject.RESULT) and self.talk.topic
                link = (self.talk.topic and self.talk.topic.key) or self.talk.answers
                return commands.Check(link) if is_result and link else None
            case _:
                return self._about_its_topic(command)
        return command if fits else None

    def _wants_the_seat(self, command: Command) -> bool:
        if not self._is_under(Subject.SEAT):
            return False
        if isinstance(command, commands.Challenge):
            # "Can I play?" names no game, and here it does not ask for one against the bot.
            return command is not self.talk.plain and command == _ANY_GAME
        return isinstance(command, commands.Accept | tournaments.Join)

    def _plain_move(self) -> Command | None:
        return self.talk.plain if self.is_awaited or self.talk.audience != Audience.OTHERS else None

    def _move(self, move: Move, is_sure: bool) -> Command | None:
        match = self.match
        if match is None or (seat := match.seat_of(self.origin.person)) is None:
            return None
        # A player's own `seat` reads their posts too, and knows only the plain words.
        if match.player(seat).commitment:
            return None
        if move.verb is Verb.RESIGN:
            if match.phase is Phase.SOLO:
                return commands.Decline(is_withdrawal=True)
            return commands.Play(move) if match.phase.is_under_way else None
        if not (self.is_playing and self.is_awaited):
            return None
        if move.verb is Verb.BANK:
            held = match.game.in_hand if isinstance(match.game, Daisy) else 0
            total = held + match.game.scores[seat - 1] if isinstance(match.game, Daisy) else 0
            if move.points not in (0, held, total) or not (held or (is_sure and not move.points)):
                return None
            move = Move(Verb.BANK)
        return commands.Play(move)

    async def _status(self, command: Command) -> Command | None:
        matches, origin = self.tx.tables.matches, self.origin
        if self._is_under(Subject.TOURNAMENT):
            return command if await self._is_playing_somewhere() else tournaments.ShowBracket()
        if command is self.talk.plain or await matches.live_at(origin.place):
            return command
        has_lost_it = self.talk.audience is Audience.THE_BOT and await self._is_playing_somewhere()
        return command if has_lost_it else None

    async def _is_playing_somewhere(self) -> bool:
        theirs = await self.tx.tables.matches.live_naming(self.origin.person)
        return any(each.phase is not Phase.CHALLENGE for each in theirs)

    async def _rematch(self, asked: commands.Rematch) -> Command | None:
        origin = self.origin
        played = await self.tx.tables.matches.last_finished(origin.place, origin.person)
        if played is None or self.is_playing:
            return None
        # Where the bot has no level, "easy!" is a remark.
        asked = asked if played.game.terms.level else replace(asked, level=None)
        if asked.target is not None and played.game.terms.target is None:
            return AskFirst(replace(asked, target=None))
        return asked

    async def _may_accept(self) -> bool:
        person = self.origin.person
        return any(
            each.phase is Phase.CHALLENGE
            and (each.is_waiting_for(person) if each.invited else not each.seat_of(person))
            for each in await self.tx.tables.matches.live_at(self.origin.place)
        )

    async def _event_above(self) -> tournaments.Tournament | None:
        topic = self.talk.topic if self._is_under(Subject.TOURNAMENT) else None
        return await self.tx.tables.tournaments.get(topic.key) if topic else None

    async def _yes_to_an_event(self) -> Command | None:
        event = await self._event_above()
        if event is None or not event.stage.is_open:
            return None
        if not event.place_of(self.origin.person):
            return AskFirst(tournaments.Join())
        return tournaments.CheckIn() if event.stage is tournaments.Stage.CHECK_IN else None

    async def _presence(self, command: Command) -> Command | None:
        """Players say "ready" at check-in and "here" at their match, and mean the same."""
        if self._is_in(Phase.READY) and not getattr(command, "number", None):
            if isinstance(command, commands.Ready):
                return command
            return commands.Ready() if self.is_awaited else None
        if self.match:
            return None
        live = await self.tx.tables.tournaments.live_in(self.origin.place.league)
        checking_in = [each for each in live if each.stage is tournaments.Stage.CHECK_IN]
        if isinstance(command, tournaments.CheckIn):
            return command if checking_in or self._is_under(Subject.TOURNAMENT) else None
        is_entered = any(each.place_of(self.origin.person) for each in checking_in)
        is_called = is_entered or (checking_in and self._is_under(Subject.TOURNAMENT))
        return tournaments.CheckIn() if is_called else None

    def _about_its_topic(self, command: Command) -> Command:
        topic = self.talk.topic
        match command:
            case commands.Share() if topic and topic.subject in (Subject.RESULT, Subject.WAR_GAME):
                return commands.Share(topic.key or None)
            case commands.AskHelp(game=None) if (
                topic and topic.subject is Subject.WAR_GAME and command is not self.talk.plain
            ):
                return war.WarStatus(topic.key)
            case war.Decide(number=None) if topic and topic.subject is Subject.PROPOSAL:
                return replace(command, number=int(topic.key))
            case war.WarStatus(None) | war.CheckWar(None) if (
                topic and topic.subject is Subject.WAR_GAME
            ):
                return replace(command, game_id=topic.key)
            case daily.EnterDaily(numbers) if topic and topic.subject is Subject.DAILY:
                # "64!" under a result of 64 is a cheer.
                if topic.move and numbers == (topic.move,) and command is not self.talk.plain:
                    return daily.ShowDaily()
                return replace(command, meant_for=int(topic.key) if topic.key else None)
        return command

    def _is_in(self, *phases: Phase) -> bool:
        return self.match is not None and self.match.phase in phases

    def _is_under(self, subject: Subject) -> bool:
        return self.talk.topic is not None and self.talk.topic.subject is subject
