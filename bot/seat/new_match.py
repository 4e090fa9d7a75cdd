"""Turns a request into a new journal: who is to be played, or which challenge is to be accepted."""

import secrets

from bot.atproto.addresses import POSTS, Address
from bot.atproto.posts import author_of, key_of
from bot.atproto.repos import Identity, MissingError, Repos
from bot.errors import UnusableError
from bot.model.commands import Challenge, Rematch, Unclear
from bot.model.people import Person, Platform
from bot.records.ids import short_did
from bot.seat.feed import Feed
from bot.seat.follower import command_in
from bot.seat.journal import HousePost, Journal, MatchRequest, Mode
from bot.text import protocol
from bot.text import seat as words
from bot.text.bluesky.names import NameStyle

_MOST_PAGES = 20


def person(identity: Identity) -> Person:
    return Person(Platform.BLUESKY, identity.did, identity.claimed_handle or identity.did)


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
