from datetime import timedelta

from bot.atproto.fetch import FetchError
from bot.model.outbox import RetryLaterError
from bot.seat.match_runner import retry


async def test_an_outage_is_told_once_and_waited_out(monkeypatch):
    faults = [FetchError("down")] * 6 + [RetryLaterError("limit", timedelta(minutes=5))]
    waits, told = [], []

    async def sleep(seconds):
        waits.append(seconds)

    async def attempt():
        if faults:
            raise faults.pop(0)
        return "done"

    monkeypatch.setattr("asyncio.sleep", sleep)
    assert await retry(attempt, 2, told.append) == "done"
    assert (waits, len(told)) == ([2, 4, 8, 16, 30, 30, 300], 2)
