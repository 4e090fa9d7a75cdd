"""Finds the player and the house, signs in, and sits down at the saved match or a new one."""

import json
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime

import httpx
from pydantic import SecretStr

from bot.atproto.addresses import POSTS, Address
from bot.atproto.fetch import Fetcher, FetchError
from bot.atproto.posts import author_of, key_of
from bot.atproto.repos import Identity, MissingError, Repos
from bot.atproto.session import BaseSession, SavedSession, XrpcError
from bot.config import BlueskySettings, Settings
from bot.errors import UnusableError
from bot.model.commands import Challenge, Rematch, Unclear
from bot.model.outbox import RetryLaterError
from bot.records.ids import short_did
from bot.seat.feed import Feed, person
from bot.seat.follower import command_in
from bot.seat.journal import HousePost, Journal, MatchRequest, Mode, PrivateFile
from bot.seat.match_runner import MatchRunner, retry
from bot.seat.view import View, printable
from bot.text import protocol
from bot.text import seat as words
from bot.text.bluesky.names import NameStyle

PASSWORD_VARIABLE = "BLUESKY_APP_PASSWORD"
_SENT_HEADERS = ("authorization", "content-type")
_KEPT_HEADERS = ("ratelimit-reset", "retry-after")
_MOST_PAGES = 20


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


class OwnPds(httpx.AsyncBaseTransport):
    """Goes through the fetcher, which judges addresses, and follows no redirect elsewhere."""

    def __init__(self, fetcher: Fetcher, pds: str) -> None:
        self._fetcher = fetcher
        self._pds = httpx.URL(pds)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        url = request.url
        if (url.scheme, url.netloc) != (self._pds.scheme, self._pds.netloc):
            raise httpx.ConnectError("that is not the player's PDS")
        headers = {name: request.headers[name] for name in _SENT_HEADERS if name in request.headers}
        try:
            answer = await self._fetcher.request(
                request.method, str(url), headers=headers, data=await request.aread() or None
            )
        except FetchError as error:
            raise httpx.ConnectError(str(error)) from None
        kept = {name: answer.headers[name] for name in _KEPT_HEADERS if name in answer.headers}
        return httpx.Response(answer.status, headers=kept, content=json.dumps(answer.body))


class PlayerSession(BaseSession):
    def __init__(
        self, player: Identity, password: SecretStr | None, file: PrivateFile, fetcher: Fetcher
    ) -> None:
        settings = BlueskySettings(handle=player.did, app_password=password, service=player.pds)
        super().__init__(settings, lambda: datetime.now(UTC), OwnPds(fetcher, player.pds))
        self._file = file

    async def _load(self) -> SavedSession | None:
        return self._file.state.session

    async def _keep(self, saved: SavedSession | None) -> None:
        self._file.state.session = saved
        self._file.save()

    async def _sign_in(self) -> None:
        await self._keep(None)
        if self._settings.app_password is None:
            raise UnusableError(words.SIGN_IN_ENDED)
        try:
            await super()._sign_in()
        except UnusableError:
            raise UnusableError(
                words.LOGIN_REFUSED.format(pds=self.pds, handle=self._file.state.handle)
            ) from None


async def begin(request: MatchRequest, player: Identity, repos: Repos, feed: Feed) -> Journal:
    journal = Journal(
        wish=request,
        player=player.did,
        house=feed.house.did,
        seed=secrets.token_hex(32),
        cursor=await feed.latest_key(),
    )
    if request.way is Mode.CHALLENGE:
        journal.invited = (await repos.identity(request.subject)).did
        if journal.invited in (journal.player, journal.house):
            raise UnusableError(words.BAD_OPPONENT)
    elif request.way is Mode.ACCEPT:
        found = _linked(request.subject, repos, feed) if request.subject else _newest(player, feed)
        post = await found
        journal.entries, journal.cursor = [post], key_of(post.ref.uri)
    return journal


async def _newest(player: Identity, feed: Feed) -> HousePost:
    names = NameStyle().name(person(player)), short_did(player.did)
    settled: set[str] = set()
    async for post in feed.newest(_MOST_PAGES):
        told = protocol.read(post.text)
        has_answered = post.parent is not None and author_of(post.parent.uri) == player.did
        if isinstance(told, protocol.ClosingPost) or has_answered:
            settled.add(post.root.uri)
        elif isinstance(told, protocol.PledgePost) and post.root.uri not in settled:
            # The house only names someone who neither follows it nor has spoken to it.
            is_called = player.did in post.mentions or any(map(told.invites, names))
            if is_called and (invitation := await _as_invitation(post, feed)):
                return invitation
    raise UnusableError(words.NO_CHALLENGE)


async def _linked(url: str, repos: Repos, feed: Feed) -> HousePost:
    """Take the link to the house's pledge, or to the challenge that it answers."""
    address = Address.read(url)
    if address is None or address.collection != POSTS or address.key is None:
        raise UnusableError(words.NOT_A_POST)
    author = (await repos.identity(address.repo)).did
    post = None
    if author == feed.house.did:
        try:
            post = await feed.one(address.key)
        except MissingError:
            raise UnusableError(words.POST_GONE) from None
    else:
        async for each in feed.newest(_MOST_PAGES):
            if each.parent and each.parent.uri == f"at://{author}/{POSTS}/{address.key}":
                post = each
                break
    if post and (invitation := await _as_invitation(post, feed)):
        return invitation
    raise UnusableError(words.NOT_A_CHALLENGE)


async def _as_invitation(post: HousePost, feed: Feed) -> HousePost | None:
    told = protocol.read(post.text)
    if not isinstance(told, protocol.PledgePost) or told.terms.level:
        return None
    if told.is_bracket:
        return post if told.asks_both else None
    post = await feed.with_answered(post)
    # A `status` answer shows the pledge too, but under someone who may not be the challenger.
    is_first = isinstance(command_in(post.answers), Challenge | Rematch | Unclear)
    return post if post.parent and is_first else None
