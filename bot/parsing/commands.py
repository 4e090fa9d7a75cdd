"""Text to commands. Only a text that is a command as a whole is one: "nice roll" is talk."""

import regex

from bot.games.table import Move, Verb
from bot.model import commands
from bot.model.commands import Command
from bot.model.saving import KeepWar, Save
from bot.parsing import refereeing
from bot.parsing import tournaments as tournament_words
from bot.parsing import war as war_words
from bot.parsing.challenges import GAME_WORDS, Directory, game_named, read_challenge
from bot.parsing.event_names import named, without_name
from bot.parsing.history import read_history
from bot.parsing.patterns import HEX, LEAD, LUCKY, TAIL, CommandPatterns, tidy

MAX_LENGTH = 3000

_GREETING = regex.compile(r"^(?:hey|hi|hello|yo)[\s,!]+", regex.IGNORECASE)
_COMMIT = rf"commit(?:ment)? {HEX}"
_URL = r"(?:at://|https?://|bsky\.app/)[^\s>”\"]+"


def _game_help(found: regex.Match[str]) -> Command:
    return commands.AskHelp(game_named(found))


# Matched before tidying, because part of each is kept as typed.
_AS_TYPED = CommandPatterns(
    war_words.AS_TYPED,
    {
        rf"{LEAD}(?:accept|yes){LUCKY}": lambda m: commands.Accept(m["phrase"].strip()),
        rf"{LEAD}ready{LUCKY}": lambda m: commands.Ready(m["phrase"].strip()),
        rf"{LEAD}roll{LUCKY}": lambda m: commands.Play(Move(Verb.ROLL), m["phrase"].strip()),
        rf"{LEAD}verify[\s,:]+(?:this\W+)?[<“\"]?(?P<url>{_URL}){TAIL}": lambda m: commands.Check(
            m["url"].rstrip(".,!?")
        ),
        r"\W*no\W+thank(?:s|\s+you)\W*": commands.Decline(),
    },
)

_TIDIED = CommandPatterns(
    war_words.TIDIED,
    tournament_words.TIDIED,
    {
        r"(?:@\S+ )?(?:(?:i )?accept|(?:challenge )?accepted|yes)": commands.Accept(),
        r"(?:@\S+ )?(?:i )?decline": commands.Decline(),
        rf"(?:accept|yes) {_COMMIT}": lambda m: commands.Accept(commitment=m["hex"].lower()),
        rf"ready {_COMMIT}": lambda m: commands.Ready(commitment=m["hex"].lower()),
        rf"re-?match {_COMMIT}": lambda m: commands.Rematch(m["hex"].lower()),
        _COMMIT: lambda m: commands.Commit(m["hex"].lower()),
        rf"(?:reveal|(?P<roll>roll)) {HEX}": lambda m: commands.Reveal(
            m["hex"].lower(), is_roll=bool(m["roll"])
        ),
        r"cancel": commands.Decline(is_withdrawal=True),
        r"roll(?: again)?": commands.Play(Move(Verb.ROLL)),
        r"(?:roll (?:to|until)|(?:hold|bank) at) ?(?P<points>[0-9]{1,9})": lambda m: commands.Play(
            Move(Verb.ROLL_TO, int(m["points"]))
        ),
        r"roll[ -]?out": commands.Play(Move(Verb.ROLL_OUT)),
        r"finish|roll all|play (?:it )?out": commands.Play(Move(Verb.PLAY_OUT)),
        r"bank(?: it)?|hold|stay": commands.Play(Move(Verb.BANK)),
        r"(?:i )?resign": commands.Play(Move(Verb.RESIGN)),
        r"again": commands.Again(),
        r"stop": commands.Stop(),
        r"re-?match|play again": commands.Rematch(),
        r"(?:share|post)(?: (?:it|this|that))(?: (?:result|match|game))?|share"
        r"|(?:share|post) (?:the |my |our )?(?:result|match|game|win|card)": commands.Share(),
        r"status|score": commands.ShowStatus(),
        r"analysis|analy[sz]e": commands.ShowAnalysis(),
        r"glazes?(?: (?P<glaze>\w+))?": lambda m: commands.ChooseGlaze(
            m["glaze"].lower() if m["glaze"] else None
        ),
        r"verify(?: this)?": commands.Check(None),
        r"verify (?:this )?(?:match )?#?(?P<id>[2-7a-z]{13})": lambda m: commands.Check(
            m["id"].lower()
        ),
        r"verify (?:match )?(?P<name>\S*[0-9.]\S*)": lambda m: commands.Check(m["name"]),
        r"(?:how (?:to|(?:do|can) i) )?link(?: (?:to |with )?(?:my )?"
        r"(?:(?:discord|bluesky)(?: account)?|accounts?))?": commands.LinkAccount(""),
        r"link (?P<code>[a-z0-9-]{6,20})": lambda m: commands.LinkAccount(m["code"]),
        r"save(?: (?:to my account|(?:my )?(?:matches|(?P<war>war))))?": lambda m: Save(
            bool(m["war"])
        ),
        r"keep (?:the )?(?:(?P<web>web)|bot|house)(?:'s)?": lambda m: KeepWar(bool(m["web"])),
        r"unlink": commands.UnlinkAccount(),
        r"mute(?: me)?": commands.Mute(is_on=True),
        r"unmute(?: me)?": commands.Mute(is_on=False),
        r"forget me": commands.Forget(),
        r"help|rules": commands.AskHelp(),
        rf"(?:{GAME_WORDS}) (?:rules|help)": _game_help,
        rf"(?:help|rules(?: of| for)?|how (?:to|do (?:i|you)) play) (?:{GAME_WORDS})": _game_help,
        rf"how does (?:{GAME_WORDS}) work": _game_help,
    },
)


_LAST_RESORT = CommandPatterns(war_words.LAST_RESORT)


def parse(text: str, directory: Directory) -> Command:
    """Read one post or line, with any mention of the bot already taken out."""
    if len(text) > MAX_LENGTH:
        return commands.Unclear()
    text = _GREETING.sub("", text.strip())
    words = tidy(text)
    return (
        refereeing.read(text, directory)
        or _AS_TYPED.read(text)
        or _named_event(text)
        or _TIDIED.read(words)
        or read_history(words, directory)
        or read_challenge(words, directory)
        or tournament_words.read_about_someone(words, directory)
        or _LAST_RESORT.read(text)
        or commands.Unclear()
    )


def _named_event(text: str) -> Command | None:
    if (split := without_name(text)) is None:
        return None
    # The space stands for the name, so that an edit of nothing else is still an edit.
    return named(_TIDIED.read(f"{tidy(split[0])} "), split[1])
