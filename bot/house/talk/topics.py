"""What each of the bot's posts is about."""

from datetime import timedelta

from bot.house.transaction import Transaction
from bot.model import daily, outcomes, war
from bot.model.match import Match
from bot.model.outbox import Notice
from bot.model.refereeing import Ruling
from bot.model.repo_tasks import PostBracket, PostEvent, PostResult, PostSeat, PostWar
from bot.model.talk import Subject, Topic
from bot.model.tournaments import Event, TournamentNews

TOPICS_KEPT = timedelta(days=90)


def topic_of(outcome: object) -> Topic | None:
    match outcome:
        case outcomes.Question(id):
            return Topic(Subject.QUESTION, id)
        case outcomes.Help() | outcomes.Introduction():
            return Topic(Subject.HELP)
        case PostSeat(match_id):
            return Topic(Subject.SEAT, match_id)
        case outcomes.SeatFound(seat):
            return Topic(Subject.SEAT, seat.id)
        case PostEvent(tournament_id):
            return Topic(Subject.TOURNAMENT, tournament_id)
        case PostWar(update):
            return Topic(Subject.RESULT, update.game.id)
        case PostResult() | PostBracket():
            return Topic(Subject.RESULT)
        case TournamentNews(tournament):
            return Topic(Subject.TOURNAMENT, tournament.id)
        case Ruling(tournament_id):
            return Topic(Subject.TOURNAMENT, tournament_id)
        case daily.DailyPost(today):
            return Topic(Subject.DAILY, str(today.number))
        case daily.DailyScored(result):
            return Topic(Subject.DAILY, move=result.score)
        case outcomes.Refusal(outcomes.Reason.BAD_DAILY_ENTRY):
            return Topic(Subject.DAILY)
        case _ if isinstance(outcome, daily.DailyReport):
            return Topic(Subject.DAILY)
        case war.WarUpdate(game=game):
            return Topic(Subject.WAR_GAME, game.id)
        case outcomes.CheckWanted(game_id, is_war=True):
            return Topic(Subject.WAR_GAME, game_id)
        case war.ProposalNews() if outcome.number:
            return Topic(Subject.PROPOSAL, str(outcome.number))
        case _ if isinstance(outcome, war.WarReport):
            return Topic(Subject.WAR_RULES)
    if isinstance(match := getattr(outcome, "match", None), Match):
        return Topic(Subject.RESULT if match.result else Subject.MATCH, match.id, match.move)
    return None


async def note(tx: Transaction, uri: str, notice: Notice) -> None:
    if (topic := topic_of(notice.outcome)) is None:
        return
    uris, outcome = [uri], notice.outcome
    # People sign up under the organiser's own post as readily as under ours.
    if isinstance(outcome, TournamentNews) and outcome.event is Event.CREATED:
        uris += [notice.answers.post.uri] if notice.answers and notice.answers.post else []
    for each in uris:
        await tx.tables.conversations.note_topic(each, topic, tx.now + TOPICS_KEPT)
