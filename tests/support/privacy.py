"""People with telling names, and a look at the raw bytes of a store."""

from pathlib import Path

from bot.model.commands import AskLinkCode
from bot.model.people import Origin, Person, Place, Platform
from bot.parsing.commands import parse
from tests.support.publishing_bench import on_discord


def found_in(path, *texts):
    files = [Path(f"{path}{end}") for end in ("", "-wal")]
    raw = b"".join(each.read_bytes() for each in files if each.exists())
    return [text for text in texts if text.encode() in raw]


def member(name, nickname):
    return Person(Platform.DISCORD, on_discord(name).key, nickname, username=f"user.{name[::-1]}")


async def act(bench, person, words, server="1"):
    """Like `Bench.type`, under a nickname."""
    place = Place(Platform.DISCORD, f"table-{server}", server)
    origin = Origin(f"act-{next(bench._events)}", person, place, manages_events=True)
    receipt = await bench.house.handle(origin, parse(words, on_discord))
    await bench.house.acknowledge(receipt, is_shown=False)
    return receipt.outcome


async def link(bench, name, on_bluesky):
    code = (await bench.type(name, AskLinkCode())).code
    assert "Linked" in (await bench.post(on_bluesky, f"link {code}"))["record"]["text"]


async def begin_on_bluesky(bench, first, second, game="daisy"):
    pledge = await bench.post(first, f"{game} challenge @{second}.test")
    return await bench.post(second, "accept", pledge)


async def settle(bench):
    """Let the pace give every waiting post its turn."""
    await bench.wait(times=3)
    await bench.wait(400, times=4)
    assert (await bench.store.read.outbox.backlog())[0] == 0


def standing(bench):
    return [post for post in bench.posts if post["uri"] not in bench.network.deleted]
