"""Which handler takes which command."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.house import sharing
from bot.house.accounts import forgetting, history, linking, mentions, players, ratings, saving
from bot.house.daily import entries as daily_entries
from bot.house.daily import posts as daily_posts
from bot.house.matches import challenges, idle_rooms, moves, own_chains, pairing, publishing
from bot.house.talk import questions
from bot.house.tournaments import (
    entries,
    lookup,
    organising,
    refereeing,
    running,
    series,
    timetable,
)
from bot.house.transaction import Step, Transaction
from bot.house.war import games as war_games
from bot.house.war import proposals
from bot.model import commands, daily, stats, talk, tournaments, war
from bot.model import refereeing as rulings
from bot.model.outcomes import CheckWanted, Help, Outcome, Reason, Refusal, RefusedError
from bot.model.people import Origin
from bot.model.ports import Workers
from bot.model.saving import KeepWar, Save
from bot.store import Tables


async def _help(tx: Transaction, origin: Origin, command: commands.AskHelp) -> Help:
    return Help(command.game, command.playing)


async def _check(tx: Transaction, origin: Origin, command: commands.Check) -> Outcome:
    return CheckWanted(command.link) if command.link else Refusal(Reason.NOTHING_TO_CHECK)


async def _status(tx: Transaction, origin: Origin, command: commands.ShowStatus) -> Outcome:
    """A dice match that is going on comes first, and a finished one in its own thread."""
    try:
        status = await moves.show_status(tx, origin, command)
    except RefusedError:
        if command.match_id or (update := await war_games.latest(tx, origin)) is None:
            raise
        return update
    if command.match_id or status.match.phase.is_live:
        return status
    update = await war_games.latest(tx, origin)
    is_going = update is not None and not update.game.is_over
    return update if update and is_going and not origin.post else status


async def _stranger(tx: Transaction, origin: Origin, command: commands.Command) -> Refusal:
    return Refusal(Reason.UNKNOWN_PERSON)


HANDLERS: dict[type[commands.Command], Callable[[Transaction, Origin, Any], Awaitable[Outcome]]] = {
    commands.Challenge: pairing.challenge_or_pair,
    commands.TakeSeat: pairing.take_seat,
    commands.Share: sharing.share,
    commands.Accept: challenges.accept,
    commands.Decline: challenges.decline,
    commands.Rematch: challenges.rematch,
    commands.Play: moves.play,
    commands.Again: moves.again,
    commands.Stop: moves.stop,
    commands.ShowAnalysis: moves.show_analysis,
    commands.ShowStatus: _status,
    commands.Unclear: moves.hint,
    talk.AskFirst: questions.ask,
    talk.Reply: questions.reply,
    talk.Introduce: questions.introduce,
    commands.ChooseGlaze: players.choose_glaze,
    commands.AskHelp: _help,
    commands.Check: _check,
    commands.NameStranger: _stranger,
    commands.Mute: mentions.mute,
    commands.Forget: forgetting.forget,
    commands.AskLinkCode: linking.give_code,
    commands.LinkAccount: linking.link,
    commands.UnlinkAccount: linking.unlink,
    commands.ChoosePublishing: publishing.choose,
    commands.Reveal: own_chains.reveal,
    commands.Commit: own_chains.commit_afresh,
    Save: saving.save,
    KeepWar: saving.keep_war,
    commands.Ready: running.ready,
    daily.EnterDaily: daily_entries.enter,
    daily.ShowDaily: daily_entries.show,
    daily.ShowDailyStandings: daily_entries.show_standings,
    daily.ChooseDailyChannel: daily_posts.choose_channel,
    stats.ShowStats: ratings.show_stats,
    stats.ShowHistory: history.show,
    stats.ShowHeadToHead: history.show_head_to_head,
    stats.ShowLeaderboard: ratings.show_leaders,
    tournaments.CreateTournament: organising.create,
    tournaments.EditTournament: organising.edit,
    tournaments.StartTournament: organising.start,
    tournaments.SkipTournament: organising.skip,
    tournaments.EndTournament: organising.end,
    tournaments.DropPlayer: organising.drop,
    rulings.Award: refereeing.decide,
    rulings.ReplayFixture: refereeing.decide,
    rulings.AddPlayer: refereeing.add,
    rulings.Disqualify: refereeing.disqualify,
    rulings.Pause: refereeing.pause,
    rulings.Resume: refereeing.resume,
    tournaments.Join: entries.join,
    tournaments.JoinSeries: series.join_all,
    tournaments.LeaveSeries: series.leave_all,
    tournaments.ShowWinners: series.show_winners,
    tournaments.ShowNext: series.show_next,
    tournaments.CheckIn: entries.check_in,
    tournaments.Leave: entries.leave,
    tournaments.ShowBracket: entries.show,
    tournaments.ListTournaments: entries.show_all,
    war.ShowWar: war_games.show,
    war.NewWar: war_games.new,
    war.FlipCards: war_games.flip,
    war.Propose: proposals.propose,
    war.Revert: proposals.revert,
    war.Undo: proposals.undo,
    war.WarStatus: war_games.status,
    war.CheckWar: war_games.check,
    war.ChooseRules: proposals.choose,
    war.Decide: proposals.decide,
    war.ShowRules: proposals.show_rules,
    war.ShowBuilds: proposals.show_builds,
    war.ShowProposals: proposals.show_proposals,
}

JOBS: dict[str, Callable[[Transaction, str], Awaitable[None]]] = {
    proposals.DIGEST: proposals.send_digest,
    idle_rooms.JOB: idle_rooms.report,
    lookup.JOB: timetable.advance,
    running.ARENA_END: running.end_arena_on_time,
}
"""By the first word of the subject."""

SLOW_JOBS: dict[str, Callable[[Tables, Workers, str], Awaitable[Step | None]]] = {
    running.PAIRING: running.pair_large_swiss,
}
"""These work outside any transaction, and return what is then to be done in one."""
