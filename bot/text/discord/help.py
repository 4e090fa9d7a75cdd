"""`/help`, which offers only what this bot is set up to do."""

from bot.config import Settings
from bot.model.commands import FIRST_GAME
from bot.text.phrases import duration

PLAY = "Play"

_DAISY = """\
### 🌼 Daisy
Roll a die as often as you like: your rolls add up. **Bank** adds them to your score and ends your \
turn. Roll a 1 first, and you lose that turn's points. First to the target wins.
**Play** starts an easy game to {target} against me."""
_MORE_DAISY = """\
`/daisy solo` lets you choose the target and how well I play. You have {solo} a move.
`/daisy challenge` plays a friend, and `/daisy anyone` whoever is waiting. \
You have {friendly} a move.
`/match` finds your boards."""
_DAILY = """\
### 📅 The daily game
`/daily` enters you for five turns of dice that are the same for everyone, and shows your last \
result, your streak and the standings."""
_SEVENUP = """\
### 🎲 Seven-Up
Roll two dice until they total 7, three rounds each. Nobody wins: see who lasts longest.
`/sevenup solo`, `/sevenup challenge` and `/sevenup anyone` start a game."""
_WAR = "### 🃏 WAR\n`/war play` deals you a game of cards against the computer."
_ANYONE_CHANGES = "`/war propose` changes the `/war rules` for everyone."
_REFEREES_DECIDE = "`/war propose` asks a referee to change the `/war rules`."
_NOBODY_CHANGES = "`/war rules` shows how it is played."
_OWN_RULES = "`/war server` gives this server rules of its own."
_TOURNAMENTS = """\
### 🏆 Tournaments
`/tournament create` plans one, once or on a schedule: a knockout, a round robin, \
or a Swiss or an arena, in which everyone keeps playing. Its organisers can `award`, `replay`, \
`add`, `disqualify`, `pause` and `resume`. \
`/stats`, `/history` and `/leaderboard` show ratings and results."""
_FAIR_DICE = """\
### Fair dice
Before a match I post a **pledge**, which stops me changing the dice once play starts. A public \
beacon then salts them, so that I can't pick them either. After the match, \
**Was this fair?** shows what was checked and what you still take on trust. `/verify` checks any \
match again."""
_YOU = """\
### You
`/glaze` chooses the colour of your dice. `/mute` stops my pings until you `/unmute`. \
`/forget` erases your data."""
_BLUESKY = """\
Results can be posted to Bluesky, without your name. `/settings` shows which of this server's are. \
`/link` adds your handle, and `/unlink` takes it off."""
_SAVING = "`/save` keeps your matches in your own Bluesky account."


def introduction() -> str:
    """What goes above the Play button."""
    return _DAISY.format(target=FIRST_GAME.target)


def the_rest(settings: Settings) -> str:
    clocks, war = settings.discord, settings.war
    changing = _REFEREES_DECIDE if war.refs else _NOBODY_CHANGES
    lines = [
        _MORE_DAISY.format(
            solo=duration(clocks.solo_seconds), friendly=duration(clocks.forfeit_seconds)
        ),
        *[_DAILY] * settings.has_daily_game,
        _SEVENUP,
        f"{_WAR} {_ANYONE_CHANGES if war.admin == 'anyone' else changing} {_OWN_RULES}",
        _TOURNAMENTS,
        _FAIR_DICE,
        _YOU,
    ]
    if settings.bluesky.is_on:
        lines.append(_BLUESKY)
    if settings.web.can_sign_in:
        lines.append(_SAVING)
    return "\n".join(lines)
