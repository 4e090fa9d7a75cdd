"""The referee. Platforms import from here alone."""

from bot.house.accounts.mentions import may_mention
from bot.house.accounts.saving import LINK_LASTS
from bot.house.daily.shares import has_shared_daily
from bot.house.daily.views import daily_result, daily_standings, daily_winners
from bot.house.house import House
from bot.house.matches.board_checks import BoardState
from bot.house.matches.clocks import allowances, move_seconds, runs_out_at, seconds_for_this_move
from bot.house.matches.publishing import for_the_profile, is_shared, public_players
from bot.house.matches.sample import sample_match
from bot.house.platform_api import PlatformMemory
from bot.house.public_views import PublicViews, read_public_views
from bot.house.rate_limiter import RateLimiter
from bot.house.stored_results import StoredResults
from bot.house.talk.topics import topic_of
from bot.house.war.games import with_current_pledge
from bot.house.write_budget import DELETE_POINTS, Budget, OverBudgetError, WriteKind
