"""What a conversation needs remembered: what posts are about, and what has been asked."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from pydantic import TypeAdapter, ValidationError

from bot.model.commands import Command
from bot.model.people import Origin, Person
from bot.model.talk import OpenQuestion, Subject, Topic
from bot.store.table import Table, hashed, quoted


class Conversations(Table):
    async def note_topic(self, uri: str, topic: Topic, forget_at: datetime) -> None:
        await self._write(
            "INSERT OR REPLACE INTO topics VALUES (?, ?, ?, ?, ?)",
            hashed(uri),
            topic.subject,
            topic.key,
            topic.move,
            forget_at,
        )

    async def topic_of(self, uri: str) -> Topic | None:
        row = await self._one(
            "SELECT subject, key, move FROM topics WHERE uri_hash = ?", hashed(uri)
        )
        return Topic(Subject(row[0]), row[1], row[2]) if row else None

    async def ask(self, origin: Origin, question: OpenQuestion, forget_at: datetime) -> None:
        kind = type(question.command)
        await self._write(
            "INSERT OR REPLACE INTO questions VALUES (?, ?, ?, ?, ?, ?)",
            _asked(origin),
            hashed(origin.person.uid),
            question.id,
            kind.__name__,
            TypeAdapter(kind).dump_json(question.command),
            forget_at,
        )

    async def open_question(
        self, origin: Origin, kinds: Iterable[type[Command]], now: datetime
    ) -> OpenQuestion | None:
        """A question lasts a day, so one whose command an upgrade has changed just lapses."""
        row = await self._one(
            "SELECT id, kind, command FROM questions WHERE asked_hash = ? AND forget_at > ?",
            _asked(origin),
            now,
        )
        if row and (kind := next((each for each in kinds if each.__name__ == row[1]), None)):
            with suppress(ValidationError):
                return OpenQuestion(row[0], TypeAdapter(kind).validate_json(row[2]))
        return None

    async def close_question(self, origin: Origin) -> None:
        await self._write("DELETE FROM questions WHERE asked_hash = ?", _asked(origin))

    async def remove_naming(self, person: Person) -> None:
        await self._write(
            "DELETE FROM questions WHERE person_hash = ? OR instr(command, ?)",
            hashed(person.uid),
            quoted(person.key),
        )

    async def forget_old(self, now: datetime) -> None:
        await self._write("DELETE FROM topics WHERE forget_at <= ?", now)
        await self._write("DELETE FROM questions WHERE forget_at <= ?", now)


def _asked(origin: Origin) -> bytes:
    return hashed(f"{origin.person.uid} {origin.place.channel}")
