"""When a platform should look at a room that has been played in, to put it away."""

from datetime import timedelta

from bot.house.transaction import Transaction
from bot.model.people import Place, Platform

JOB = "idle-room"
REMATCH_IS_LIKELY_FOR = timedelta(minutes=15)


async def note_use(tx: Transaction, room: Place) -> None:
    subject = f"{JOB} {room.platform} {room.channel} {room.community}"
    await tx.tables.jobs.set(subject, room.platform, tx.now + REMATCH_IS_LIKELY_FOR)


async def report(tx: Transaction, subject: str) -> None:
    _, platform, channel, community = subject.split(" ")
    await tx.report_idle(Place(Platform(platform), channel, community))
