"""Saving to a player's own repo, in words."""

from typing import assert_never

from bot.model.people import Platform
from bot.model.saving import SaveNews, SaveStatus
from bot.text.reports import Report, TextStyle

_PASSWORD = "Your password goes to your own server, never to me. The link lasts an hour."


def report_saving(news: SaveNews, style: TextStyle) -> Report:
    save = style.command("save war", "save what:WAR") if news.is_for_war else style.command("save")
    web, bot = (style.command(f"keep {side}", f"save what:keep {side}") for side in ("web", "bot"))
    what = "WAR state" if news.is_for_war else "matches"
    match news.tidings:
        case SaveStatus.SIGN_IN:
            lines = [f"Sign in, and I'll keep your {what} in your Bluesky account.", _PASSWORD]
            if news.is_for_war:
                lines.insert(1, "If the web game has a state there, it replaces the one here.")
            if style.platform is Platform.DISCORD:
                lines.append(
                    "That links your Bluesky account to this Discord account, so keep the link to "
                    "yourself. Matches played as a guest stay here."
                )
            return Report(lines, hyperlink=("Sign in", news.url or ""))
        case SaveStatus.OFF:
            where = {
                Platform.DISCORD: "**Download record** on a result gives you the record.",
                Platform.TERMINAL: "“daisychain export” prints your records.",
            }.get(style.platform, "I publish Daisy and Seven-Up records in my own account.")
            last = ("Your last match", news.url) if news.url else None
            return Report(
                ["Saving to your Bluesky account is off at this table.", where], hyperlink=last
            )
        case SaveStatus.ALREADY:
            unlink = style.command("unlink")
            words = f"I keep your {what} in your Bluesky account already. {unlink} stops it."
        case SaveStatus.REVOKED:
            words = (
                "Your sign-in has expired or been revoked, so I can't save to your account. "
                f"Nothing is lost: {save} signs in again, and I'll catch up."
            )
        case SaveStatus.OUT_OF_REACH:
            words = (
                "I can't reach your server to save your records. They wait, and I'll keep trying."
            )
        case SaveStatus.ADOPTED:
            show = style.command("war", "war play")
            words = f"I've taken over the WAR state in your Bluesky account. {show} shows it."
        case SaveStatus.MOVED_ON:
            words = (
                "The WAR state in your Bluesky account has changed since I last wrote it, "
                f"so I've left it alone. {web} takes that one, and {bot} writes mine over it."
            )
        case SaveStatus.UNREADABLE:
            words = (
                "The WAR state in your Bluesky account is not one that a game could have led to, "
                f"so I've left it alone. {bot} writes mine over it."
            )
        case SaveStatus.KEEPING_WEB:
            words = "I'll take the WAR state in your Bluesky account, in place of mine."
        case SaveStatus.KEEPING_BOT:
            words = "I'll write my WAR state over the one in your Bluesky account."
        case SaveStatus.NOTHING_TO_CHOOSE:
            words = "There are no two WAR states to choose between."
        case _:
            assert_never(news.tidings)
    return Report([words])
