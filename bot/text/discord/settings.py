"""`/settings` and `/mute`, and what is said where the bot may not post."""

from collections.abc import Iterable

from bot.text.phrases import listed

MOST_CHANNELS = 25

EVERY_CHANNEL = "I play in every channel where I may post. `add_channel` holds me to chosen ones."
HELD = "I play only in {channels}, threads included. Elsewhere I answer privately."
HELD_TO_NONE = (
    "The channels that I was held to are gone. Someone with Manage Server can choose another with "
    "`/settings add_channel`."
)
THREADS_ON = "Matches get threads, which I archive once they have gone quiet."
THREADS_OFF = "I make no threads. Every match, an event's too, is played in its channel."
CANNOT_POST_IN = "I can't post in {channel} yet. Give me these there: {lacking}."
EVENT_ELSEWHERE = (
    "Tournament {number} goes on in {channel}. `/tournament edit` moves it before it starts, and "
    "`/tournament end` ends it."
)
NOT_CHOSEN = "{channel} isn't one of my chosen channels, so nothing has changed."
TOO_MANY_CHANNELS = f"I can be held to {MOST_CHANNELS} channels at most. Remove one first."
ALL_OR_SOME = "Choose either `all_channels` or `add_channel`, not both."

POINTER = "On this server I play in {channels}. Try that again there."
CANNOT_POST = "I can't post here. Try another channel, or ask an admin for: {missing}."

MUTED = (
    "Muted, in every server. I won't ping you, and nobody can challenge you by name. You can still "
    "play, but your clocks run without a reminder.\n"
    "In an event I won't call you to check in or to your match, and missing either counts as being "
    "absent. Watch the event's message, and use `/match` to find your board.\n"
    "If an event pings a role that you have, leave that role too. `/unmute` undoes this."
)
UNMUTED = "Unmuted. I'll ping you for your matches and events, and people can challenge you."


def channels(ids: Iterable[int]) -> str:
    return listed([f"<#{each}>" for each in ids], "and")
