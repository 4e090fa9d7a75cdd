"""What the commands print for the operator."""

from datetime import date, time

ERROR = "Error: {cause}"
STDIN = "standard input"
NO_RECORDS = "There are no records in {name}."
LINE = "{name}, line {line}"
OK = "ok"
FAILED = "FAILED"
UNCHECKED = "Error: {place}: {problem}."
PROBLEM = "{place}: {problem}."
BAD_KEY = "{key!r} is not a house's key. Copy all of it, from did:key:zDn to its end."
NO_HOUSE = "--trust is empty. Give a house's did:key, handle or DID."
ID_IS_NO_FILE = "There is no such file. Try: daisychain export {match_id} | daisychain verify -"
NO_PHRASE = "--phrase is empty. Give the lucky phrase that was typed, in quotes."
PAGE_WRITTEN = "Wrote {file}. Open it in a browser: it needs no network."
NO_PAGE = "Cannot write {file}: {cause}."
NOT_A_PAGE = (
    "{file} is not a page, so it was left as it is. Give --html a new name, such as match.html."
)
NONE_FOR_PAGE = "No page was written, as there was no record to put in it."
SEVERAL_FOR_PAGE = (
    "No page was written: a page holds one record, and there are several. Give just one, as in: "
    "daisychain export MATCH | daisychain verify --html match.html -"
)
PAGE_AND_SOURCE = "Name the page, then the record: daisychain verify --html match.html record.json"
PROGRESS = "{task.completed} checked"
NOT_DAISY = "No analysis: only Daisy matches are analysed."
NOT_SOLVED = "No analysis: Daisy is solved for targets up to {most}."
SEAT = "Seat {seat}"
CHART = "Chance to win, roll by roll. Above: {above}. Below: {below}."
BACKUP_NAME = "The backup's name"
COPIED = "Copied {store} to {target}."
NOT_OVER = "Match {match_id} has no record: it is not over yet."
NEVER_STARTED = "Match {match_id} has no record: it never started."
WAR_ALONE = "--war prints one player's state. Leave out the match ids and --player."
NO_WAR = "{name} has not played WAR here. Check the name and --db."
NO_PLAYER = "Nobody called {name!r} has played here. Check the name and --db."
SEVERAL_PLAYERS = "Several players are called {name!r}. Give one of these: {uids}."
NO_MATCH = "This store has no match {match_id!r}. Check the id and --db."
NO_SEAT = "That player had no seat in match {match_id}."
IMPORTED = (
    "Imported for {player} into {store}: {state.wins} won, {state.losses} lost, {state.draws} "
    "drawn."
)
IMPORTED_WITH_GAME = (
    "Imported for {player} into {store}: {state.wins} won, {state.losses} lost, {state.draws} "
    "drawn, and a game at round {state.game.round}."
)
NOT_ONE_RECORD = "it should hold exactly one record"
NEW_PLAYER = "The store knew no {player}, so they are a new player at the terminal table."
NOT_IMPORTED = "Cannot import {file}: {cause}. Nothing was changed."
HAS_WAR = "{name} has a WAR state already. --replace overwrites it."
BEST_MOVE = "Best move: {move}, with a {chance:.2%} chance to win."
IF_ROLLING = "Rolling gives {chance:.2%}."
IF_BANKING = "Banking gives {chance:.2%}."
POSITION = "Target {target}, score {mine}–{theirs}, {in_hand} in hand."
BAD_TARGET = "Daisy is not solved for a target of {target}. Give one of 1 to {most}."
BAD_POSITION = "A position is three numbers. Give MINE THEIRS IN_HAND, or none."
NEGATIVE = "Points cannot be negative. Give numbers of 0 or more."
ALREADY_WON = "That match is already won. Keep THEIRS, and MINE plus IN_HAND, under {target}."
DATE_AND_ROUND = "--round takes the place of the date. Give one or the other."
NO_SUCH_OPTION = "There is no option {word!r}. Try: daisychain daily --help"
NOT_A_NUMBER = "{word!r} is not a whole number. An entry looks like 20, or 20 25 15 30 20."
BAD_ENTRY = (
    "An entry is one number or five, each from {lowest} to {highest}, such as 20, or "
    "20 25 15 30 20."
)
BEFORE_THE_BEACON = "{day} has no dice: the beacon began at {start}."
NO_FETCHING = "beacon.on is false, so round {round} was not fetched. Give its JSON with --round."
NO_ROUND = (
    "Cannot get round {round} of the beacon: {cause}. Try again later, or give its JSON with "
    "--round."
)
BAD_ROUND_FILE = "Cannot read a round from {file}: {cause}. Save drand's answer as it comes."
NOT_JSON = "it is not JSON"
EMPTY = "it is empty"
SEVERAL_ROUNDS = "it holds more than one"
NOT_A_ROUND = 'it should look like {"round": 1000, "signature": "b446…"}'
NOT_DRANDS_ROUND = (
    "That is not the signature of round {round} of drand's quicknet, so it rolls no dice."
)
NOT_TEST_KEYS_ROUND = (
    "The signature of round {round} does not fit beacon.public_key, which is a test key and not "
    "drand's."
)
TEST_DICE = "These dice are a test beacon's: beacon.public_key is not drand's."
ROUND_FITS = "Round {round} of the beacon, from {time}. Its signature fits."
DAILY_TURN = "Turn {turn}: {dice}."
GOING_FOR = " Going for {number} scores {points}."
SCORE = "Score: {score}. "
BEST_POSSIBLE = "Best possible: {best}."
NO_CREDENTIALS = (
    "No platform has credentials. Set discord.token in config.toml, or {variable} in the "
    "environment; for Bluesky, set bluesky.handle and bluesky.app_password."
)
NO_APPROVERS = "war.refs is empty, so nobody can approve a proposal for WAR"
NO_READERS = "war.refs is empty, so nobody can read a wish for WAR"
SETTINGS_FINE = "Settings: every key is known and valid"
OPEN_SECRETS = "Settings: the file holds a secret, and is readable by all. Run: chmod 600 {file}"
SQLITE = "SQLite: version {version}"
NO_STORE = "Store: there is none at {path}, so `run` will start one"
STORE_FINE = "Store: {path} passed its check (notices waiting: {waiting})"
NEW_STORE = (
    "The store {path} holds no match yet. If people have played here before, stop the bot, and "
    "check the path and its volume."
)
COPY_BEFORE_UPGRADE = (
    "The store was upgraded, and {copy} is the copy from before. It keeps whoever asks to be "
    "forgotten, so delete it once the upgrade works."
)
HOUSE_KEY = "Signing key: {key}"
EARLIER_KEY = "Earlier signing key: {key}"
NO_KEY = "Signing key: there is none yet, so `run` will make one"
DISCORD_OFF = "Discord is off: discord.token is not set"
BLUESKY_OFF = "Bluesky is off: bluesky.app_password is not set"
BEACON_FINE = "Beacon: round {round} is out, and its signature fits"
BEACON_OFF = "Beacon: beacon.on is false, so a click salts the dice and there is no daily game"
BEACON_DOWN = (
    "Beacon: {cause}. Until it answers, a click salts the dice and the daily game's results "
    "wait. Check that this machine can reach beacon.urls."
)
TEST_BEACON = (
    "Beacon: beacon.public_key is not drand's, so other people's `verify` will fail the records "
    "that it salts"
)
SLOW_CLOCK = "This machine's clock is {seconds:.0f} s behind the beacon's. Turn on time sync."
PAGES_URL = "Results link to their pages at {url}, served on port {port}"
SIGN_IN_URL = "Players sign in at {url}, served on port {port}"
KEY_IS_THE_COMMAND = (
    "web.token_key is the command that makes a key, so anyone can guess it. Run "
    "`openssl rand -hex 32`, and set it to what that prints."
)
NO_TOKEN_KEY = (
    "Saving is off, because web.token_key is not set. `openssl rand -hex 32` makes a key."
)
PORT_BARS_SIGN_IN = (
    "Saving is off, because Bluesky's sign-in allows no port in web.public_url. The pages work. "
    "To let players save, put a proxy on port 443 and set web.token_key."
)
CANNOT_LISTEN = "Cannot listen on {host} port {port}: {cause}. Check web.host and web.port."


def tally(ok: int, failed: int, unusable: int) -> str:
    counts = {"{:,} ok": ok, "{:,} failed": failed, "{:,} could not be checked": unusable}
    return ", ".join(part.format(count) for part, count in counts.items() if count) + "."


def no_date(typed: list[str]) -> str:
    fault = f"{typed[0]!r} is not a date. " if typed else ""
    return f"{fault}Start with a day, such as 2026-03-14, today or yesterday, or give --round FILE."


def not_rolled(day: date, closes: time) -> str:
    return (
        f"The dice of {day} don't exist yet. Entries close at {_in_utc(closes)} that day, and the "
        "beacon rolls a minute later."
    )


def rolls_day(day: date | None, closes: time) -> str:
    game = f"the daily game of {day}" if day else "no day's game"
    return f"Where entries close at {_in_utc(closes)}, it rolls {game}."


def _in_utc(closes: time) -> str:
    return f"{closes.isoformat().removesuffix(':00')} UTC"
