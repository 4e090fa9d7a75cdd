"""What a post asks of the house, if it is meant for the house at all."""

from dataclasses import replace
from typing import Any

import regex

from bot.atproto.posts import TYPED_MENTION, Post, author_of, person_of
from bot.bluesky.session import Session
from bot.bluesky.threads import blocks_us
from bot.model.commands import (
    AskHelp,
    Challenge,
    Check,
    Command,
    NameStranger,
)
from bot.model.people import THE_HOUSE, Person, Platform
from bot.model.refereeing import FixtureRuling, PlayerRuling
from bot.model.stats import ShowHeadToHead, ShowHistory, ShowStats
from bot.model.talk import Audience, Talk
from bot.model.tournaments import DropPlayer
from bot.parsing.talk import is_about_us, read

_AS_OPPONENT = regex.compile(r"\b(?:challenge|vs|against)\s*$", regex.IGNORECASE)


def is_addressed(post: Post, session: Session) -> bool:
    replies_to_us = post.parent is not None and author_of(post.parent.uri) == session.did
    return replies_to_us or session.did in post.mentions.values()


def said(post: Post, session: Session) -> Talk:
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
        return Talk(AskHelp())
    mention = next((each for each in TYPED_MENTION.finditer(post.text) if is_us(each[1])), None)
    audience = Audience.THE_TABLE if is_addressed(post, session) else Audience.OTHERS
    if session.did in post.mentions.values():
        is_aside = mention is not None and is_about_us(post.text[: mention.start()])
        audience = Audience.THE_TABLE if is_aside else Audience.THE_BOT
    talk = read(words, directory, audience)
    if talk.plain == Check(None):
        link = post.attached or (post.parent.uri if post.parent else None)
        talk = replace(talk, plain=Check(link))
    is_to_ours = post.parent is not None and author_of(post.parent.uri) == session.did
    return replace(talk, answers=post.parent.uri if post.parent and is_to_ours else None)


async def with_people(talk: Talk, session: Session) -> Talk:
    """Look up whom a post names, because the text that a mention covers proves nothing."""
    guesses = []
    for guess in talk.guesses:
        command = await _with_person(guess.command, session)
        if guess.is_sure or not isinstance(command, NameStranger):
            guesses.append(replace(guess, command=command))
    plain = talk.plain and await _with_person(talk.plain, session)
    return replace(talk, plain=plain, guesses=tuple(guesses))


async def _with_person(command: Command, session: Session) -> Command:
    if isinstance(command, FixtureRuling) and command.opponent:
        if (profile := await _look_up(command.opponent, session)) is None:
            return NameStranger()
        command = replace(command, opponent=person_of(profile))
    match command:
        case PlayerRuling(player=named) if named.platform is Platform.BLUESKY:
            profile = await _look_up(named, session)
            return replace(command, player=person_of(profile)) if profile else NameStranger()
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
        case ShowHistory() | ShowHeadToHead():
            found: dict[str, Any] = {}
            for role, who in (("player", command.player), ("against", command.against)):
                if who and who is not THE_HOUSE:
                    if (profile := await _look_up(who, session)) is None:
                        return NameStranger()
                    found[role] = person_of(profile)
            return replace(command, **found)
    return command


async def _look_up(named: Person, session: Session) -> dict[str, Any] | None:
    profile = await session.profile(named.key)
    return None if profile is None or blocks_us(profile) else profile
