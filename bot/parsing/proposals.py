"""Reads an ask for a rule change. One word that it cannot place, and it has understood nothing.

So there is no list of negations, opinions or conditions: none of their words is in the grammar.
What it reads may be acted on at once. `loose_asks` reads the rest, to be asked about first.
"""

from functools import lru_cache

import regex

from bot.games.war.rules import Changes
from bot.parsing.patterns import tidy

_Reading = frozenset[tuple[str, str]]

_MOST_WORDS = 60
_LONGEST_CLAUSE = 26

_NUMBERS = {
    r"twenty[ -]?six": "26",
    r"fifty[ -]?two": "52",
    r"(?:a )?single|one": "1",
    r"two": "2",
    r"three": "3",
}
_SPELLINGS = _NUMBERS | {
    r"face ?down": "facedown",
    r"mid ?war|in the middle of a war": "midwar",
    r"let'?s|let us": "lets",
    r"can'?t|cannot|can not": "cant",
    r"(?:do|does)n'?t|(?:do|does) not": "dont",
    r"they'?re|they are|you'?re|you are|they is": "you is",
    r"tiebreaks?|ties?|wars": "war",
}
_RESPELT = [(regex.compile(rf"\b(?:{each})\b"), word) for each, word in _SPELLINGS.items()]
_BREAK = regex.compile(r"[,;.!?\n+&/]|\s\p{Pd}+\s")
_HYPHEN = regex.compile(r"(?<=\w)[-=:](?=\w)|\s*(?:=|->|→|:)\s*")
# Tidying would drop these, and they turn an ask round or make its number a step.
SCORN = regex.compile(r"[👎🙄🤮🤢😒≠]|(?<!^no .*)[🚫❌⛔🙅✖🛑❎]|/s\b|~~|(?<!\w)[+-][0-9]")

_TERMS = {
    "SET": r"(?:(?:make|set|change|switch|turn|put|flip|move|keep|bring|take|treat|count|rank"
    r"|demote|promote|have|let|use|try|play|go|can|could"
    # Without "to" these mean a step or a removal, as in "drop 1 war card".
    r"|(?:bump|drop|lower|raise|reduce|cut|increase|extend|shorten)(?=.* to )"
    r")(?: back)?(?: to| with)? |back to )?(?:the |a |an |all |both |each |every |it )?",
    "TO": r"(?:(?:should|must|to|now) )?(?:(?:is|are|be|go|goes|counts?|ranks?|plays?) )?"
    r"(?:now )?(?:back )?(?:(?:down|up) )?(?:(?:to|as|at|of) )?(?:just |only )?(?:the |a )?",
    "ADD": r"(?:add(?:ing)?|includ(?:e|ing)|enabl(?:e|ing)|allow|use|bring(?: on)?|put|throw"
    r"|shuffle|deal|mix|toss|(?:turn|switch) on|activate|introduce|(?:play )?with|give us|have"
    r"|get|keep|restore)(?: back)?(?: in)?",
    "DROP": r"(?:no(?: more)?|(?:play )?without|remov(?:e|ing)|drop|ditch|disable|ban|lose|scrap"
    r"|lift|kill|cut|delete|abolish|get rid of|(?:take|pull|leave|kick) (?:out|away|off)"
    r"|(?:turn|switch) off|do away with)(?: the| both| all| any| those)?(?: 2)?",
    "INSTEAD": r" (?:and )?(?:instead of|rather than|not)",
    "ACES": r"(?:aces?|ace ?rank)",
    "JOKERS": r"(?:the |some |both |a couple(?: of)? |a pair of )?(?:2 )?jokers?(?: cards)?",
    "DECK": r"(?:the )?(?:deck|game|mix|pack|play)",
    "CAP": r"(?:(?:round|rounds|game|length) ?)?(?:cap|limit|max|maximum)"
    r"(?: (?:on|of) (?:the number of )?(?:rounds|games)| rounds)?",
    "GAMES": r"(?:it|things|(?:the |each |every |all )?(?:games?|match|matches|rounds))",
    "WARS": r"(?:a |each |every |the )?war",
    "DOWN": r"facedown(?: war)?(?: cards?)?|(?:war ?)?cards?(?: facedown| down)?|down(?: cards?)?",
    "LAY": r"(?:each (?:player|side) )?"
    r"(?:lay|put|place|burn|deal|play|use|take|need|cost)s?(?: down)?",
    "WHO": r"(?:you|someone|somebody|anyone|they|that side|(?:a|1|either|the) (?:side|player))",
    "SHORT": r"(?:(?:runs?|running|is|are|being|comes? up|go(?:es)?|going) )?"
    r"(?:short(?: (?:of|on) cards)?|out(?: of cards)?|dry|bust(?:s|ing)?)"
    r"(?: midwar| (?:in|during|for) (?:a |the )?war)?"
    r"|cant (?:finish|cover|complete|afford|pay for) (?:a |the )?war"
    r"|(?:dont have|not) enough cards(?: (?:for|to finish|in) (?:a |the )?war)?",
    "BUST": r"(?:a |the )?(?:mid ?war ?busts?|war busts?|busts?|(?:short|busted|unfinished) war)"
    r"(?: rule)?",
    "SPLIT": r"(?:splits?|splitting|shares?|divides?)(?: the (?:pot|cards|pile)| pots?| it)?"
    r"(?: evenly)?|(?:a )?split pot|(?:the )?pot (?:is |gets |should be )?(?:split|shared)"
    r"|pot splits",
    "LOSE": r"(?:(?:an? )?(?:instant|automatic|auto) )?(?:a )?"
    r"(?:concedes?|conceding|loses?|losing|loss|forfeits?|game over)(?: the game)?"
    r"(?: instantly| immediately| on the spot| outright| automatically)?",
}


_LOW, _HIGH = "low|lowest|weakest|1s?|ones", "high|highest|strongest|top"


def _aces(rank: str, other: str, place: str) -> str:
    return (
        rf"SET(?:ACES (?:from (?:{other}) )?TO(?:{rank}|{place})(?: cards?| rank)?(?: in DECK)?"
        rf"|(?:{rank}) ACES)(?:INSTEAD (?:{other}))?"
    )


def _war_cards(n: int) -> str:
    each = r"(?: each| per (?:side|player))?"
    where = r" (?:in|per|for|on|during|each) WARS"
    return (
        rf"(?:SET(?:only |just )?(?:LAY )?(?:only |just )?{n} "
        rf"(?:(?:facedown(?: war)?(?: cards?)?|war ?cards?|cards? (?:facedown|down))"
        rf"{each}(?:{where})?|DOWN{each}{where}|card war)"
        rf"|SET(?:number of )?(?:war ?cards?|facedown(?: war)? cards?(?:{where})?|cards{where})"
        rf"(?: count)? (?:from (?!{n})[123] )?TO{n}"
        rf"|(?:in |on |SET)WARS (?:(?:and|should|only|just|LAY|have|has|with) )*TO{n} DOWN{each})"
        rf"(?:INSTEAD (?!{n})[123])?"
    )


def _cap(n: int) -> str:
    rounds = r" (?:rounds?|flips|turns)"
    return (
        rf"(?:ADD |SET)(?:a |the )?(?:hard )?"
        rf"(?:CAP (?:from (?!{n})(?:26|52) )?TO{n}(?:{rounds})?"
        rf"|{n}(?:{rounds})? CAP)(?: per game)?"
        rf"|(?:cap|limit|end|stop|finish|call) (?:GAMES )?(?:at|to|after) "
        rf"(?:round )?{n}(?:{rounds})?"
        rf"|SETGAMES (?:should |are |is |be )*(?:capped|limited|ends?|stops?) (?:at|to|after) "
        rf"(?:round )?{n}(?:{rounds})?"
        rf"|SET(?:only |just |at most |no more than |max(?:imum)?(?: of)? |capped at )?{n}{rounds}"
        rf"(?: max| tops| only| at most)?(?: per game| games?)?"
    )


def _bust(what: str, other: str) -> str:
    when = r"(?:if|when|whenever|on|after|for) (?:WHO )?(?:SHORT|BUST)"
    return (
        rf"(?:(?:(?:make )?WHO |just |we |SET)(?:{what}) {when}"
        rf"|(?:{when}|SHORT)(?: and| then)? (?:(?:WHO|we|it's|just|should|then) )*(?:{what})"
        rf"|SET(?:whoever |WHO (?:who |that ))?(?:SHORT|BUST) "
        rf"(?:should )?(?:means? |TO)(?:you )?(?:{what}))(?:INSTEAD (?:{other}))?"
        rf"|SET(?:{what})INSTEAD (?:{other})(?: {when})?"
    )


_CLAUSES = {
    "aceRank=low": _aces(_LOW, _HIGH, r"(?:below|under|lower than) (?:the )?(?:2s?|twos)")
    + r"|(?:2s|twos) (?:should )?beat aces",
    "aceRank=high": _aces(_HIGH, _LOW, r"(?:above|over|beats?) (?:the )?kings?"),
    "jokers=on": r"ADD JOKERS(?: back)?(?: (?:in|into|to) DECK| in)?"
    r"|SETJOKERS (?:back )?(?:in|into) DECK|SETJOKERS TO(?:on|in|enabled|allowed|yes)",
    "jokers=off": r"DROP JOKERS(?: (?:from|in) DECK)?"
    r"|(?:pull |leave |get |kick |SET)JOKERS TO(?:off|out(?: of DECK)?|disabled|gone|away)",
    "roundCap=none": r"DROP (?:(?:26|52) )?CAP|SETCAP TO(?:none|off|unlimited)"
    r"|SET(?:unlimited|uncapped) (?:rounds|games?)|uncap GAMES|SETGAMES TO(?:uncapped|unlimited)",
    "jokers=off roundCap=none": r"DROP (?:JOKERS (?:and the|or) CAP|CAP (?:and the|or) JOKERS)",
    **{f"roundCap={n}": _cap(n) for n in (26, 52)},
    **{f"warCards={n}": _war_cards(n) for n in (1, 2, 3)},
    "midWarBust=split": _bust("SPLIT", "LOSE") + r"|SETsplit (?:the )?pots?",
    "midWarBust=concede": _bust("LOSE", "SPLIT") + r"|SETconcede",
}
_FILLERS = (
    r"and|but|with|also|plus|then|oh|ok|okay|hey|hi|yo|so|just|now|again|too|as well|instead|maybe"
    r"|kindly|pretty|cheers|ty|lets(?: do)?|time (?:to|for)|(?:how|what) about(?: we)?"
    r"|any chance (?:of|we (?:can|could))"
    r"|(?:can|could|may|shall|would|will) (?:we|you|u|i)(?: get| have| do)?|would you mind"
    r"|(?:i|we)(?:'?d| would)? (?:like|love|want|propose|suggest|request|vote(?: for)?)"
    r"(?: to(?: see| have| propose)?| that)?(?<!(?:i|we) (?:like|love))"
    r"|we (?:should|need)|(?:new |house )?rule(?: change)?|proposal|request|suggestion"
    r"|make (?:that|it) the rule"
    r"|make it so(?: that)?|from now on|going forward|for (?:everyone|war)|while you is at it"
)


def _compiled(pattern: str) -> regex.Pattern[str]:
    terms = "|".join(sorted(_TERMS, key=len, reverse=True))
    return regex.compile(regex.sub(terms, lambda term: f"(?:{_TERMS[term[0]]})", pattern))


def _pairs(changes: str) -> _Reading:
    return frozenset((pair.split("=")[0], pair.split("=")[1]) for pair in changes.split())


_READINGS = [(_pairs(changes), _compiled(pattern)) for changes, pattern in _CLAUSES.items()]
# After "remove the cap and", a bare "jokers" could go either way.
_BARE_JOKERS, _REMOVAL = _compiled("JOKERS(?: back)?"), _compiled(r"\bDROP\b")
_FILLER = regex.compile(_FILLERS)


@lru_cache(maxsize=4096)
def _meanings(span: str) -> tuple[_Reading, ...]:
    """A post is read several ways, and each would try every pattern on the same spans."""
    return tuple(changes for changes, pattern in _READINGS if pattern.fullmatch(span))


def read_changes(text: str) -> Changes | None:
    """Return what the text asks for, if there is exactly one way to read the whole of it."""
    # The patterns below would search a long run of spaces again from each of its places.
    text = regex.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] else " ", text)
    if SCORN.search(text):
        return None
    plain = tidy(_HYPHEN.sub(" ", _BREAK.sub(" and ", text))).lower().replace("-", " ")
    for spelling, word in _RESPELT:
        plain = spelling.sub(word, plain)
    words = plain.split()
    if len(words) > _MOST_WORDS:
        return None
    # readings[n] holds every way to read the first n words.
    readings: list[set[_Reading]] = [{frozenset()}, *(set() for _ in words)]
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + _LONGEST_CLAUSE) + 1):
            if not readings[start]:
                break
            span = " ".join(words[start:end])
            if _FILLER.fullmatch(span):
                readings[end] |= readings[start]
            meanings = list(_meanings(span))
            if _BARE_JOKERS.fullmatch(span) and not _REMOVAL.search(" ".join(words[:start])):
                meanings.append(_pairs("jokers=on"))
            readings[end] |= {earlier | each for earlier in readings[start] for each in meanings}
    if len(readings[-1]) != 1:
        return None
    (asked,) = readings[-1]
    changes = dict(sorted(asked))
    return changes if changes and len(changes) == len(asked) else None
