"""A game of WAR as posts."""

from bot.atproto.richtext import RichText, first_that_fits
from bot.model.war import WarUpdate
from bot.text import phrases, refusals
from bot.text import war as words
from bot.text.house_rules import tell_rules
from bot.text.protocol import pledge_lines

_MOST_FLIPS = 5


def war_post(update: WarUpdate) -> RichText:
    game, story, result = update.game, update.story, update.result
    ask = f"Reply {refusals.say(words.CHOICES)}."
    if story is None:
        assert game.pledge is not None
        last = f"Your last game: {words.headline(update.cut_short)}." if update.cut_short else None
        rules, pledge = f"WAR: {tell_rules(game.rules)}.", pledge_lines(game.id, game.pledge)
        return first_that_fits(
            RichText(last, rules, how, ask, pledge) for how in (words.RULES, None)
        )
    if result is None or update.verdict is None:
        return first_that_fits(
            RichText(*words.latest_flips(update, most), words.standing(story), ask)
            for most in range(_MOST_FLIPS, -1, -1)
        )
    told = words.ending(result), words.highlights(story)
    checks = phrases.checks_in_brief(update.verdict)
    secret = f"secret {result.proof.secret}" if result.proof else None
    return first_that_fits(
        RichText(*told, more, checks, secret)
        for more in (f"{words.lifetime(update)} “war” deals again.", words.lifetime(update), None)
    )
