"""What a visitor to the bot's profile reads, and what `daisychain profile` says of it."""

from bot.atproto.richtext import RichText

BYLINE = "Play on Bluesky: @{handle}"

PARTS = {"name": "Name", "avatar": "Avatar", "bio": "Bio", "pin": "Pinned post"}
SET = "{part}: set."
WOULD_SET = "{part}: would be set."
CURRENT = "{part}: already up to date."
KEPT = "{part}: kept yours. To replace it, add --replace {option}."
WHERE = "See it at https://bsky.app/profile/{did}"
NO_ACCOUNT = "The bot has no Bluesky account. Set bluesky.handle and bluesky.app_password."
CUT_SHORT = (
    "The profile is not finished ({cause}). Check it with daisychain doctor, and run this again."
)


def bio(has_daily_game: bool) -> str:
    daily = "\nA new daily game every day: mention me with “daily”." if has_daily_game else ""
    return (
        "🌼 A bot that runs dice games, with dice that you can check.\n"
        f"Mention me with “daisy” to play me, or “daisy anyone” to play a person.{daily}"
    )


def how_to_play(has_daily_game: bool) -> RichText:
    return RichText(
        "🌼 Daisy: roll a die as often as you dare. Bank to keep your points, but a 1 loses them.",
        "",
        "Reply to play:",
        "“daisy”: against me",
        "“daisy anyone”: against a person",
        "“daisy challenge” and an @name: against a friend",
        "“daily”: today's game, same dice for all" if has_daily_game else None,
        "“help”: more games, and tournaments",
    )
