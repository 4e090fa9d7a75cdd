"""WAR's one board."""

from discord import ButtonStyle

from bot.model.war import WarUpdate
from bot.pictures.frame import Picture
from bot.text import fairness
from bot.text import war as words
from bot.text.discord import beacon
from bot.text.discord import boards as say
from bot.text.house_rules import tell_rules
from cogs.views import beacon_lines
from cogs.views.markdown import name, small
from cogs.views.match_panels import page_button
from cogs.views.panel import Button, Panel, Press

FLIPS = {"flip": 1, "flip-10": 10, "flip-all": None}
AGAIN, DOWNLOAD, FAIR = "war-again", "war-download", "war-fair"
REFRESH = "war-refresh"
_BAR = 10
_FLIPS_SHOWN = 5


def board(update: WarUpdate, card: Picture | None = None, site: str | None = None) -> Panel:
    game, story = update.game, update.story
    lines = [say.WAR_TITLE.format(player=name(update.person)), small(tell_rules(game.rules))]
    is_mid_game = story is not None and update.result is None
    small_print = [
        *([] if is_mid_game else beacon_lines.withdrawn(game)),
        small(pledge_line(update)),
    ]

    def button(label: str, action: str, is_main: bool = False) -> Button:
        style = ButtonStyle.primary if is_main else ButtonStyle.secondary
        return Button(label, Press(action, game.id, game.round), style)

    row = [button(say.FLIPS[each], each, each == "flip") for each in FLIPS]
    if update.cut_short:
        lines.append(say.CUT_SHORT.format(ending=words.ending(update.cut_short)))
    if update.unplayed_secret:
        lines.append(beacon.DEAL_MISSED)
        small_print[:0] = beacon_lines.called_off(game, update.unplayed_secret)
        row = [button(say.NEW_GAME, AGAIN, is_main=True)]
    elif story is None:
        if game.awaits_beacon:
            lines += [beacon.DEAL_WAITS, small(beacon.OR_CALLED_OFF)]
            row = [button(beacon.REFRESH, REFRESH)]
        else:
            lines.append(say.FIRST_FLIP.format(rules=words.RULES))
        small_print[:0] = beacon_lines.before_play(game)
    elif update.result and update.verdict:
        lines += [f"**{words.ending(update.result)}**", words.highlights(story)]
        salt = update.result.proof.salt if update.result.proof else None
        lines += [words.lifetime(update), fairness.deal_line(update.verdict, salt)]
        lines += beacon_lines.under_result(game)
        row = [
            button(say.NEW_GAME, AGAIN, is_main=True),
            button(say.WAS_IT_FAIR, FAIR),
            button(say.DOWNLOAD, DOWNLOAD),
        ]
        if site and update.result.proof:
            row.append(page_button(site, game.id, update.result.proof.secret))
    else:
        mine = round(len(story.decks.player) * _BAR / game.rules.deck_size)
        lines += words.latest_flips(update, _FLIPS_SHOWN)
        lines += ["🟩" * mine + "🟥" * (_BAR - mine), f"**{words.standing(story)}**"]
    return Panel("\n".join(lines), [row], "\n".join(small_print), picture=card)


def mark(update: WarUpdate) -> str:
    return f"Game {update.game.id}"


def pledge_line(update: WarUpdate) -> str:
    pledge, promise = update.game.pledge, update.game.promise
    if promise and promise.awaits_showing and not update.is_new_promise:
        # It must not be taken for the first board, whose time fixes the round.
        return mark(update)
    return f"{mark(update)} · {say.PLEDGE.format(pledge=pledge) if pledge else say.IMPORTED}"
