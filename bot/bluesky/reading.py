"""What a post asks of the house, if it is meant for the house at all."""

from dataclasses import replace
from typing import Any

import regex

from bot.atproto.posts import TYPED_MENTION, Post, author_of, person_of
from bot.bluesky.session import Session
from bot.bluesky.threads import blocks_us
from bot.model.commands import (
    Accept,
    AskHelp,
    Challenge,
    Check,
    Command,
    Decline,
    NameStranger,
    Unclear,
)
from bot.model.match import Match, Phase
from bot.model.people import THE_HOUSE, Person, Platform
from bot.model.stats import ShowStats
from bot.model.tournaments import DropPlayer
from bot.parsing.commands import parse

_AS_OPPONENT = regex.compile(r"\b(?:challenge|vs|against)\s*$", regex.IGNORECASE)


def is_addressed(post: Post, session: Session) -> bool:
    replies_to_us = post.parent is not None and author_of(post.parent.uri) == session.did
    return replies_to_us or session.did in post.mentions.values()


def said(post: Post, session: Session) -> Command:
    """Read the post's words. Anyone in them is only a name yet: see `with_people`."""

    def is_us(name: str) -> bool:
        return post.did_or_handle(name) in (session.did, session.handle)

    def directory(name: str) -> Person:
        key = post.did_or_handle(name)
        return THE_HOUSE if is_us(name) else Person(Platform.BLUESKY, key, name)

    def unless_us(found: regex.Match[str]) -> str:
        is_opponent = _AS_OPPONENT.search(post.text, 0, found.start())
        return " " if is_us(found[1]) and not is_opponent else found[0]

    words = TYPED_MENTION.sub(unless_us, post.text)
    if post.parent is None and not words.strip():
        return AskHelp()
    command = parse(words, directory)
    if isinstance(command, Unclear):
        return Unclear(is_addressed=session.did in post.mentions.values())
    if isinstance(command, Check) and command.link is None:
        return Check(post.attached or (post.parent.uri if post.parent else None))
    return command


def answers_challenge(post: Post, command: Command, match: Match, challenge_uri: str) -> bool:
    """Say whether a post that does not address us is an answer to this pending challenge."""
    if match.phase is not Phase.CHALLENGE or not isinstance(command, Accept | Decline):
        return False
    is_under_it = post.parent is not None and post.parent.uri == challenge_uri
    if match.invited is None:
        return is_under_it and isinstance(command, Accept) and not match.seat_of(post.author)
    # A "yes" from before the challenge was about something else.
    return post.author.is_same(match.invited) and (is_under_it or post.at >= match.opened_at)


async def with_people(command: Command, session: Session) -> Command:
    """Look up whom a command names, because the text that a mention covers proves nothing."""
    match command:
        case Challenge(opponent=Person() as named) if named is not THE_HOUSE:
            if (profile := await _look_up(named, session)) is None:
                return NameStranger()
            follows = bool((profile.get("viewer") or {}).get("followedBy"))
            return replace(command, opponent=person_of(profile), opponent_follows=follows)
        case DropPlayer(player=named) | ShowStats(player=Person() as named) if (
            named is not THE_HOUSE
        ):
            profile = await _look_up(named, session)
            return replace(command, player=person_of(profile)) if profile else NameStranger()
    return command


async def _look_up(named: Person, session: Session) -> dict[str, Any] | None:
    profile = await session.profile(named.key)
    return None if profile is None or blocks_us(profile) else profile
