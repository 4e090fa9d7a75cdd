"""An entry to the daily game, as people type it.

A later entry replaces an earlier one, so chat that holds a number must never pass for one.
"""

import regex

from bot.games.daily import TURNS
from bot.parsing.clauses import INTERJECTIONS, NEGATION, as_corrected, with_digits
from bot.parsing.commands import MAX_LENGTH
from bot.parsing.patterns import EMOJI, normalised

Numbers = tuple[int, ...]

_SHARED_RESULT = regex.compile(
    r"daisy daily #\d+: ?\d+(?![\d,/ ]*\d)|🟩|\b0\W*?(?:🌼\W*?){5}", regex.IGNORECASE
)
_NOT_SPEECH = regex.compile(
    r"(?:https?|at)://\S+|<[@#:a][^>\s]*>|@[\w.-]*\w|#\w+|:[a-z]\w+:|[:;]3\b|<3\b|['*_`]"
    r"|(?<=\d)[ -]?ish\b|daisy(?= daily)|\b7[ -]?up\b"
)
_KEYCAP = regex.compile(r"[\ufe0f\u20e3]")
_TURN_LABEL = regex.compile(
    r"\b(?:t|turn ?|round ?)([1-5])\b[ :=.)-]*|\b([1-5])(?:[:=)]|\.(?!\d)) ?"
)
_FOR_EVERY_TURN = regex.compile(
    r"(?<![a-z])[x×] ?5\b|\b5 ?[x×](?= ?\d)|\b(?:5|five) (?:times|turns|rounds)\b"
    r"|(?<=\ball )(?:5|five)\b|(?<=\b(?:each|every|this) )one\b"
)
_REPLACED = regex.compile(r"\b(?:from \d+(?= to\b)|(?<=instead )of \d+)")
_HUNDRED = regex.compile(r"\b(?:(?P<times>[2-9]) |an? |one |1 )?hundred\b")
_TOKEN = regex.compile(r"(?<![\w-] ?)-[0-9]+|[0-9]+(?:%|\p{L}+)?|\p{L}+|\?")
_NUMBER = regex.compile(r"-?[0-9]+")
# A stop between two numbers only parts them.
_CLAUSE_END = regex.compile(
    rf"(?<!\d\W*)(?:[.!;,\n(]|{EMOJI})|(?:[.!;,\n(]|\s-\s|{EMOJI})(?!\W*(?:(?:and|then) )*\d)"
    r"|(?<=\?)|\b(?:but|so|because|since|cause)\b"
)
_INTENT = frozenset(
    "go going try trying take pick picking choose guess say stick sticking play playing bank "
    "banking hold holding stop stopping put make change switch switching enter entering entry "
    "today todays daily give gimme lock locking dare about instead time".split()
)
_FILLER = INTERJECTIONS | frozenset(
    "i im ill id will am gonna wanna want like to let lets us me my mine is it its do with for "
    "at on in down up as usual always the a an this that all each every turn turns round rounds "
    "across board way and then again number numbers think how what pls plz thx ty yolo straight "
    "flat safe lucky here we be roll until".split()
)
_LOOKS_BACK = regex.compile(
    r"\b(?:got|get|gets|scored?|scores|won|wins?|winners?|points?|pts|was|were|had|did|went|picked"
    r"|yesterdays?|best|record|streak|place|rank|wow|whoa|nice|congrat\w*|ouch|oof|damn|gg|beat"
    r"|amazing|impressive|insane|wild|close|unlucky|brutal|again|bad|only|woo+|yay|omg|lol|ugh)\b"
)
_SOME_TURNS = frozenset("first second third fourth fifth last final rest others".split())
_TAKEN_BACK = regex.compile(r"\b(?:jk|kidding|joking|nvm|never ?mind|tomorrow)\b")


def read_numbers(text: str) -> Numbers | None:
    """Return the numbers that a text offers as an entry, or None if it is talk.

    They may be a bad entry, which `entry_of` tells: too many, out of range, or none for sure.
    """
    if len(text) > MAX_LENGTH or is_shared_result(text):
        return None
    text = _plain(as_corrected(text))
    clauses = [words for each in _CLAUSE_END.split(text) if (words := _TOKEN.findall(each))]
    if any(map(_is_for_some_turns, clauses)):
        return ()
    offers = [words for words in clauses if _is_offer(words)]
    others = " ".join(word for words in clauses if words not in offers for word in words)
    if not offers or _TAKEN_BACK.search(others):
        return None
    if firm := [words for words in offers if _INTENT.intersection(words)]:
        is_one_list = len(numbers := _numbers(*offers)) == TURNS
        return numbers if is_one_list else _numbers(*firm)
    numbers = _numbers(*offers)
    if len(numbers) == TURNS:
        return None if regex.search(r"\b(?:was|were|had|went|yesterday)", others) else numbers
    if _LOOKS_BACK.search(others) or NEGATION.search(others) or regex.search(r"\d", others):
        return None
    return () if "?" in offers[-1] else numbers


def is_shared_result(text: str) -> bool:
    return _SHARED_RESULT.search(text) is not None


def _plain(text: str) -> str:
    text = normalised(_KEYCAP.sub("", text)).replace("🔟", " 10 ").lower()
    text = regex.sub(r"\d", lambda digit: str(int(digit[0])), _NOT_SPEECH.sub("", text))
    labels = [turn or item for turn, item in _TURN_LABEL.findall(text)]
    if len(labels) > 1 and labels == list("12345")[: len(labels)]:
        text = _TURN_LABEL.sub(" ", text)
    # Beside a whole entry, or alone, 💯 is applause.
    if len(_NUMBER.findall(text)) + text.count("💯") == TURNS > text.count("💯"):
        text = text.replace("💯", " 100 ")
    text = _REPLACED.sub(" ", _FOR_EVERY_TURN.sub(" ", text))
    text = regex.sub(r"\W{20,}", ". ", text)  # Finding a clause's end looks along each such run.
    return regex.sub(r"[a-z]+(?:[ -][a-z]+)*", lambda run: _digits(run[0]), text)


def _digits(words: str) -> str:
    words = with_digits(words.replace("-", " "))
    return _HUNDRED.sub(lambda found: f"{found['times'] or 1}00", words)


def _is_offer(words: list[str]) -> bool:
    """Say whether a clause gives numbers, with no word that could make them something else."""
    rest = {word for word in words if not _NUMBER.fullmatch(word)}
    if not _numbers(words) or not rest <= _FILLER | _INTENT | {"?", "or"}:
        return False
    # "How about 20?" offers it, and "is 20 safe?" asks.
    return not (words[0] in ("is", "do", "what", "how") and "about" not in rest)


def _is_for_some_turns(words: list[str]) -> bool:
    """As in "15 on the first four", which is meant as an entry, and so is owed an answer."""
    rest = [word for word in words if word not in _SOME_TURNS and word != "one"]
    names_turns = _SOME_TURNS.intersection(words) and {"the", "one"}.intersection(words)
    return bool(names_turns) and "time" not in words and _is_offer(rest)


def _numbers(*clauses: list[str]) -> Numbers:
    # Cut short, a number of any length is still out of range.
    return tuple(int(word[:9]) for words in clauses for word in words if _NUMBER.fullmatch(word))
