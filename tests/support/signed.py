"""A record of each kind, as the real house signs it."""

from bot.records.war.write import write_state
from bot.text.refusals import choices
from tests.support.chains import Holder

KINDS = ["daisy", "bot", "resigned", "sevenup", "self-held", "war"]


async def play_signed(club, kind):
    tables = club.house.views
    match kind:
        case "war":
            for words in ("war", "flip all"):
                await club.say("alice", words)
            account = await tables.accounts.find(club.origin("alice").person)
            return write_state(await tables.war_states.get(account.id))
        case "daisy":
            match = await club.finish(await club.start("daisy to 20"))
        case "bot":
            await club.say("alice", "daisy easy to 20")
            match = await club.finish((await club.say("alice", "roll")).match)
        case "resigned":
            await club.start()
            match = (await club.say("bob", "resign")).match
        case "sevenup":
            match = await club.finish(await club.start("sevenup"), "roll")
        case "self-held":
            holder = Holder("alice")
            match = (await club.say("alice", f"daisy easy to 15 {holder.commit()}")).match
            while match.result is None:
                answer = holder.answer(choices(match), match.game.in_hand > 7)
                match = (await club.say("alice", answer)).match
    return await tables.records.get(match.id)
