"""WAR's one board."""

from discord import ButtonStyle

from bot.model.outbox import OutboxEntry
from bot.model.war import WarUpdate
from bot.pictures.frame import Picture
from bot.text import war as words
from bot.text.house_rules import tell_rules
from cogs.delivery.api import DiscordApi
from cogs.views.markdown import checks, name, small
from cogs.views.panel import Button, Panel, Press

FLIPS = {"flip": 1, "flip-10": 10, "flip-all": None}
AGAIN, DOWNLOAD = "war-again", "war-download"
_BAR = 10
_FLIPS_SHOWN = 5


def board(update: WarUpdate, card: Picture | None = None) -> Panel:
    game, story = update.game, update.story
    lines = [f"### 🃏 WAR: {name(update.person)} v the computer", small(tell_rules(game.rules))]
    small_print = [f"{_mark(update)} · " + (f"pledge {game.pledge}" if game.pledge else "imported")]

    def button(label: str, action: str, is_main: bool = False) -> Button:
        style = ButtonStyle.primary if is_main else ButtonStyle.secondary
        return Button(label, Press(action, game.id, game.round), style)

    row = [button(each.replace("-", " ").capitalize(), each, each == "flip") for each in FLIPS]
    if update.cut_short:
        lines.append(f"Your last game was flipped to its end. {words.ending(update.cut_short)}")
    if story is None:
        lines.append(f"{words.RULES} Your first flip deals.")
    elif update.result and update.verdict:
        lines += [f"**{words.ending(update.result)}**", words.highlights(story)]
        lines += [words.lifetime(update), checks(update.verdict)]
        row = [button("New game", AGAIN, is_main=True), button("Download record", DOWNLOAD)]
        if proof := update.result.proof:
            small_print.append(f"secret {proof.secret}")
    else:
        mine = round(len(story.decks.player) * _BAR / game.rules.deck_size)
        lines += words.latest_flips(update, _FLIPS_SHOWN)
        lines += ["🟩" * mine + "🟥" * (_BAR - mine), f"**{words.standing(story)}**"]
    return Panel("\n".join(lines), [row], small(*small_print), picture=card)


async def deliver(api: DiscordApi, entry: OutboxEntry, update: WarUpdate) -> None:
    """Show a board whose interaction could not: on the message that was pressed, or anew."""
    channel, origin = int(entry.notice.place.channel), entry.notice.answers
    # New game is pressed on the last game's board, which keeps its result.
    pressed = int(origin.pressed) if origin and origin.pressed and update.story else None
    if pressed and await api.edit(channel, pressed, board(update)):
        return
    sent = await api.find(channel, _mark(update), entry.queued_at)
    if not (sent and await api.edit(channel, sent, board(update))):
        await api.send(channel, board(update), f"{_mark(update)} {entry.id}")


def _mark(update: WarUpdate) -> str:
    return f"Game {update.game.id}"
