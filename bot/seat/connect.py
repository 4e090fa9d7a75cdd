"""Finds the player and the house, signs in, and sits down at the saved match or a new one."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from pydantic import SecretStr

from bot.atproto.addresses import POSTS
from bot.atproto.fetch import Fetcher, FetchError
from bot.atproto.repos import Repos
from bot.atproto.session import XrpcError
from bot.config import Settings
from bot.errors import UnusableError
from bot.model.outbox import RetryLaterError
from bot.seat.feed import Feed
from bot.seat.journal import MatchRequest
from bot.seat.login import PlayerSession
from bot.seat.match_runner import MatchRunner
from bot.seat.new_match import begin
from bot.seat.private_file import PrivateFile
from bot.seat.retry import retry
from bot.seat.view import View, printable
from bot.text import seat as words


@asynccontextmanager
async def connect(
    settings: Settings,
    file: PrivateFile,
    request: MatchRequest,
    password: SecretStr | None,
    view: View,
) -> AsyncIterator[MatchRunner]:
    state, poll_seconds = file.state, settings.bluesky.poll_seconds
    async with Fetcher(settings.allow_private_hosts) as fetcher, AsyncExitStack() as sessions:
        repos = Repos(fetcher, settings.bluesky)

        async def sit() -> MatchRunner:
            saved = state.match
            assert state.house is not None
            player = await repos.identity(saved.player if saved else state.handle)
            feed = Feed(repos, await repos.identity(saved.house if saved else state.house))
            if player.did == feed.house.did:
                raise UnusableError(words.HOUSE_IS_YOU)
            # Asked without the password, so that a PDS that is out of bounds is named as such.
            await anext(repos.pages(player.did, POSTS))
            session = PlayerSession(player, password, file, fetcher)
            sessions.push_async_callback(session.close)
            await session.open()
            state.match = saved or await begin(request, player, repos, feed)
            return MatchRunner(state.match, file, session, repos, feed, view, poll_seconds)

        try:
            # With a match's clock running, an outage is to be waited out.
            runner = await (retry(sit, poll_seconds, view.warn) if state.match else sit())
        except (FetchError, RetryLaterError, XrpcError) as error:
            raise UnusableError(words.CANNOT_START.format(cause=printable(str(error)))) from None
        yield runner
