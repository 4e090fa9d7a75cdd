import asyncio
import getpass
import os
import re
import sys
import warnings
from pathlib import Path

import click
from pydantic import SecretStr
from rich.console import Console

from bot.cli.options import config_option
from bot.config import Settings, data_folder, load_settings
from bot.errors import UnusableError
from bot.games.daisy import OFFERED_TARGETS
from bot.games.strategy import Level
from bot.records.lexicon import HANDLE_PATTERN
from bot.seat.choosers import Auto, Chooser, Keyboard, QuitError
from bot.seat.connect import PASSWORD_VARIABLE, connect
from bot.seat.journal import MatchRequest, Mode, PrivateFile, open_private_file
from bot.seat.replay import StrayedError
from bot.seat.view import View
from bot.text import seat as words

_LEVELS = click.Choice([level.value for level in Level], case_sensitive=False)


def _handle(_: click.Context, __: click.Parameter, given: str | None) -> str | None:
    if given is None:
        return None
    handle = given.strip().removeprefix("@").lower()
    if not re.fullmatch(HANDLE_PATTERN, handle):
        raise click.BadParameter(words.NOT_A_HANDLE)
    return handle


@click.command("seat")
@click.option("--handle", required=True, callback=_handle, metavar="HANDLE", help="Your account.")
@click.option(
    "--house", callback=_handle, metavar="HANDLE", help="The bot's account.  [default: the last]"
)
@click.option("--challenge", callback=_handle, metavar="HANDLE", help="Challenge this person.")
@click.option("--open", "is_open", is_flag=True, help="Challenge anyone.")
@click.option(
    "--accept",
    is_flag=False,
    flag_value="",
    metavar="[LINK]",
    help="Accept this challenge or bracket match, or else the newest that waits for you.",
)
@click.option(
    "--target",
    type=click.IntRange(OFFERED_TARGETS[0], OFFERED_TARGETS[-1]),
    metavar="N",
    help="The points that win.",
)
@click.option("--level", type=_LEVELS, help="How the bot plays.  [default: perfect]")
@click.option("--auto", type=_LEVELS, help="Play your own turns at this level, without asking.")
@click.option("--abandon", is_flag=True, help="Forget the saved match, seed and all, and exit.")
@click.option(
    "--state",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="The private file for your seed and session.  [default: in the data folder]",
)
@config_option
def command(
    handle: str,
    house: str | None,
    challenge: str | None,
    is_open: bool,
    accept: str | None,
    target: int | None,
    level: str | None,
    auto: str | None,
    abandon: bool,
    state: Path | None,
    config_file: Path | None,
) -> None:
    """Play Daisy on Bluesky as yourself, holding your own chain.

    It resumes the saved match if there is one, and otherwise plays the bot. Type roll, bank,
    resign or quit. Your moves are public posts.

    It asks once for an app password, unless BLUESKY_APP_PASSWORD holds one, and sends it only to
    your own PDS. Exit status 1 means that the house strayed from the rules.
    """
    request = _request(challenge, is_open, accept, target, Level(level) if level else None)
    settings = load_settings(config_file)
    view = View(Console(), handle)
    with open_private_file(state or data_folder() / "seats" / f"{handle}.json", handle) as private:
        if abandon:
            _abandon(private, view)
            return
        _settle_house(private, house, request)
        password = _password(private)
        try:
            asyncio.run(_play(settings, private, request, password, view, auto))
        except (QuitError, KeyboardInterrupt):
            if private.state.match:
                view.warn(words.SAVED)
        except StrayedError as error:
            view.say(words.STRAYED.format(fault=error), "bold red")
            view.say(words.EVIDENCE_KEPT.format(path=private.path))
            sys.exit(1)


def _request(
    challenge: str | None, is_open: bool, url: str | None, target: int | None, level: Level | None
) -> MatchRequest:
    given = {Mode.CHALLENGE: challenge, Mode.OPEN: "" if is_open else None, Mode.ACCEPT: url}
    chosen = [(mode, subject) for mode, subject in given.items() if subject is not None]
    if len(chosen) > 1:
        raise UnusableError(words.ONE_MODE)
    if chosen and level:
        raise UnusableError(words.LEVEL_IS_THE_BOTS)
    if url is not None and target:
        raise UnusableError(words.TARGET_IS_THEIRS)
    mode, subject = chosen[0] if chosen else (Mode.SOLO, "")
    return MatchRequest(way=mode, subject=subject, target=target, level=level)


def _abandon(private: PrivateFile, view: View) -> None:
    had_match, private.state.match = private.state.match is not None, None
    private.save()
    view.say(words.FORGOTTEN if had_match else words.NONE_SAVED)


def _settle_house(private: PrivateFile, house: str | None, request: MatchRequest) -> None:
    state = private.state
    if state.match and (
        request not in (MatchRequest(), state.match.wish) or house not in (None, state.house)
    ):
        raise UnusableError(words.OTHER_SAVED.format(house=state.house))
    state.house = house or state.house
    if state.house is None:
        raise UnusableError(words.NO_HOUSE)


def _password(private: PrivateFile) -> SecretStr | None:
    password = os.environ.get(PASSWORD_VARIABLE, "").strip()
    if not password and private.state.session:
        return None
    if not password:
        # With no terminal to hide it in, getpass would read it from the piped moves.
        with warnings.catch_warnings(action="error", category=getpass.GetPassWarning):
            try:
                password = getpass.getpass(
                    words.PASSWORD_PROMPT.format(handle=private.state.handle)
                ).strip()
            except (getpass.GetPassWarning, EOFError):
                password = ""
    if not password:
        raise UnusableError(words.NO_PASSWORD.format(variable=PASSWORD_VARIABLE))
    return SecretStr(password)


async def _play(
    settings: Settings,
    private: PrivateFile,
    request: MatchRequest,
    password: SecretStr | None,
    view: View,
    auto: str | None,
) -> None:
    async with connect(settings, private, request, password, view) as runner:
        await runner.play(Auto(Level(auto)) if auto else _keyboard(view))


def _keyboard(view: View) -> Chooser:
    # A file object of its own: the interpreter cannot exit while a thread is reading sys.stdin.
    lines = open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115
    return Keyboard(lines, view, is_typed=lines.isatty())
