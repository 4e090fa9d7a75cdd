"""A game of WAR as posts."""

from bot.atproto.richtext import Line, RichText, first_that_fits
from bot.model.war import WarUpdate
from bot.text import fairness, refusals
from bot.text import war as words
from bot.text.bluesky.names import NameStyle
from bot.text.bluesky.pages import match_link
from bot.text.house_rules import tell_rules
from bot.text.protocol import pledge_lines

_MOST_FLIPS = 5


def war_post(update: WarUpdate, site: str | None = None) -> RichText:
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
    proof, ending, again = result.proof, words.ending(result), "Reply “war” to play again."
    fair = fairness.deal_line(update.verdict, proof.salt if proof else None)
    # No repo keeps a WAR game's record, so this is where its secret stays readable.
    secret = f"Pledged secret {proof.secret}" if proof else None
    pot, lifetime = words.highlights(story), words.lifetime(update)
    share = "Reply “war” to play again, or “share”."
    extras = [
        [f"{pot} {lifetime}", share],
        [f"{pot} {lifetime}", again],
        [pot, share],
        [pot, again],
        [again],
        [pot],
        [],
    ]
    checks: list[Line | None] = ["Reply “verify” to check it.", None] if proof else [None]
    if site and proof:
        link = match_link(site, game.id)
        checks[:0] = [["Replay and check it: ", link], link]
    return first_that_fits(
        RichText(ending, *more, fair, secret, check) for check in checks for more in extras
    )


def shared_war_post(update: WarUpdate, naming: NameStyle) -> RichText:
    assert update.result and update.story
    headline = words.CARD_HEADLINES[update.result.winner].format(name=naming.name(update.person))
    page: Line | None = None
    if naming.site and update.result.proof:
        page = ["Replay and check it: ", match_link(naming.site, update.game.id)]
    return RichText(
        f"🃏 {words.TITLE}: {headline}",
        f"{' · '.join(words.figures(update.story))}.",
        "",
        page,
        "Your turn? Reply “war” to play.",
    )
