"""The words that people use for WAR's five rules and their values, wherever they stand."""

from collections.abc import Callable

import regex

from bot.games.war.rules import VALUES
from bot.parsing.rule_spellings import words

OTHER = "other"
"""A value that the rule does not have, as in "aces wild"."""


_SHORT = (
    r"(?:(?:runs?|running|ran|is|are|youre|theyre|im|being|comes? up|coming up|go(?:es|ing)?"
    r"|caught|left) )(?:short|out|dry|low|bust)(?: (?:of|on) cards)?|(?:short|out) (?:of|on) cards"
    r"|(?:cant|unable to) (?:finish|cover|complete|afford|pay(?: for)?|fight|fill|make|ante|do)"
    r"|(?:(?:dont|doesnt) have |havent got |not (?:having )?|without |lacks? |arent |isnt )enough"
    r"|(?:too few|insufficient|no more|no) cards|bust(?:s|ing|ed)?|(?:short|unfinished) war"
    r"|(?:when|if) short|short (?:player|side|stack\w*)|empty hand\w*|(?:cards|deck) runs? out"
)
_SHORTAGE = words(_SHORT)
_SPLIT = words(
    r"split\w*|shar(?:e[sd]?|ing)|divid\w+|divvy|halve[sd]?|half each|50 (?:and )?50|chop"
)
_LOSE = words(
    r"conced\w+|concession|los(?:es?|ing|s)|forfeit\w*|game ?over|(?:youre|theyre) (?:out|done"
    r"|dead)"
    r"|ends? the game|game ends|sudden death|(?:other|opponent) (?:\w+ )?wins|eliminat\w+|defeat"
)
_POT = words(
    r"(?:split\w*|shar\w+|divid\w+) (?:up )?(?:the |a )?(?:pots?|pile)"
    r"|pots? (?:\w+ ){0,2}(?:split\w*"
    r"|shared|divided)|split\w* (?:rule|mode|option)|concede (?:rule|mode|option)|splitting"
    r"|conceding"
    r"|split\w* (?:instead|rather|not)|conced\w+ (?:instead|rather|not)|to (?:split|concede)"
)
_UNDONE_OUTCOME = words(
    r"(?:no(?: more)?|stop|remove|rid of|turn off|disable|ditch) (?:the |instant |auto\w* )*"
    r"(?:split|shar|pot|conced|los|forfeit)\w*"
)
_ALTERNATIVE = regex.compile(
    r"\b(?:instead of|rather than|as opposed to|(?:down |up )?from (?!now|the (?:deck|game|pack)"
    r"|war"
    r"|here))\s*(?:(?!(?:to|please|in|per|during|shortage)\b)\w+ ?){1,5}|\btoo (?:high|low)\b"
    r"|^not (?:\d+|high|low)$"
    r"|(?<=\b(?:high|low|\d+|cards?|facedown|down|rounds|split|concede|pot)) not(?: \w+){1,2}$"
)
_TURNED = regex.compile(
    r"\b(?P<what>aces|jokers|shortage|games?|there) (?:really )?(?:shouldnt|should no longer)\b"
)
_REMOVAL = words(
    r"no(?! more than| longer than)|without|remov\w+|drop(?:ping)?|ditch\w*|disabl\w+|ban(?:ned)?"
    r"|lose|scrap\w*|lift\w*|kill|cut|delet\w+|abolish\w*|rid|away|off|out(?! of hand)|gone|nix|axe"
    r"|bin|dump|yeet|nuke|eliminate|exclud\w+|banish\w*|retire|bye|goodbye|enough|sans|minus|none"
    r"|(?:to|must|should|gotta|can) go(?! (?:in|back|on))|skip|strip|less|0|jokerless|purge|axed"
    r"|in(?:to)? the (?:box|bin|trash|drawer|sea)|at home|aside"
)
_NOT_A_REMOVAL = words(
    r"(?:try|trying|test|check|break|bring|bust|hear me) (?:\w+ )?out|drop (?:\w+ ){0,3}in(?:to)?"
)
_LOW = words(
    r"low|lowest|lower|weak(?:est|er)?|worst|bottom|1s?|ones|nerf\w*|demot\w+|below|under|beneath"
    r"|least|smallest|less than|loses? to|down(?:grade)?|(?:2s?|twos|deuces|kings?|everything)"
    r" (?:\w+ )?(?:beats?|over|above|outranks?|higher than)(?: an| the)? aces"
)
_HIGH = words(
    r"high|highest|higher|strong(?:est|er)?|best|top|14|buff\w*|un ?nerf\w*|promot\w+|above|over"
    r"|beats?|beating|biggest|outranks?|trumps? (?:kings?|everything|all)|most|up(?:grade)?"
)
_ODD_ACES = words(r"wild|11|both|either|double|random|remove|ban|no aces|extra|more aces|spades?")
_ODD_JOKERS = words(
    r"(?:[13-9]|\d\d+|more|extra)(?<!no more|26|52) jokers|jokers (?:\w+ ){0,3}(?:low|lowest|worth"
    r"|steal\w*|swap\w*|revers\w+|skip\w*|loses?|explode|double|triggers?|starts?|wild)"
)
_CAP = words(r"(?:un)?cap(?:s|ped|ping)?(?<!^no cap(?= [a-z]))|limit\w*|max\w*|cut ?off|ceiling")
_LENGTH = words(
    r"\d+ (?:rounds?|flips?|turns?|hands|tricks|plays|moves)|round \d+"
    r"|(?:end\w*|stop\w*|finish\w*|call|cut|shorten|over|done) (?:\w+ ){0,3}(?:at|after|to"
    r"|by) \d\d+"
)
_ENDLESS = words(
    r"un(?:limited|cap\w*)|(?:infinite|endless|limitless|full length) (?:rounds|games?|war|flips)"
    r"|(?:play\w*|go|run|going) (?:\w+ ){0,3}(?:forever|to the (?:\w+ )?(?:end|death|last card"
    r"|finish)"
    r"|(?:until|till?) (?:some\w+|1 \w+|a player|you|the end|the deck)[\w ]*|as (?:long"
    r"|many \w+) as (?:it"
    r"|they)\w*)"
    r"|play (?:it|games?|them) (?:all the way )?out"
)
_WAR_CARDS = words(
    r"facedown|war cards?|cards? (?:\w+ )?down|(?:burn\w*|ante|bury|stake|wager|risk) (?:\w+ )?\d"
    r"|\d (?:cards? )?(?:\w+ ){0,3}(?:in|per|for|on|during|each|every|at) (?:\w+ ){0,2}war"
    r"|\d cards? (?:a )?war|\d down|(?:lay|put)\w* down (?:\w+ )?\d|war (?:\w+ ){0,6}\d cards?"
    r"|cards (?:\w+ ){0,2}(?:in|per|for|during) (?:\w+ )?war|war (?:size|stakes?|depth|ante)"
    r"|war (?:(?:should|be|to|at|down|back|only|just|use|cost|of) )+\d(?!\d)"
)
_OTHER_RULES = words(
    r"(?:re|un)?shuffl\w+(?! (?:them|em|it|those)? ?in)|suits?|trumps?|(?<!no )(?:last|final) card"
    r"|draw pile"
)
_OF_PLAY = words(
    r"(?:when|whenever|if) (?:theres|there is|its|we|you|cards|the cards|a) (?:\w+ ){0,3}(?:war"
    r"|match)"
    r"(?=.*(?:\d|facedown))|(?<=(?:\d|facedown).*)(?:when|whenever|if) (?:\w+ ){1,4}war"
)
_STATEMENT = regex.compile(
    r"(?:\w+ )?(?:the |an? )?(?:aces (?:is|are) (?:now )?(?:the |worth )?(?:low|high|lowest"
    r"|highest|1)"
    r"|jokers (?:is|are) (?:now |back )?(?:in|on|out|off|allowed|banned)"
    r"|(?:round )?(?:cap|limit) is (?:now )?\d+|war (?:is|are) (?:now |just |only )?\d cards?"
    r"|shortage (?:split|lose))(?: (?:cards?|now|again|rounds|facedown|down|each))*"
)
_VOCABULARY = words(
    r"\d+|aces|jokers|low(?:est)?|high(?:est)?|cards?|facedown|down|war|rounds?|flips|turns|cap"
    r"|limit"
    r"|max|shortage|split|lose|on|off|in|out|no|more|the|an?|to|of|at|per|for|with|without|back"
    r"|again"
    r"|only|just|each|games?|now|lol|lmao|haha|yes|yeah|ok|thanks|thx|ty|hey|hi|yo|too|pot|deck"
    r"|after"
)
_BARE_VALUE = regex.compile(
    r"(?:(?:please|just|only|maybe|make|try|go|back|to|with|do|lets|say|like|can|could|we|have) )*"
    r"(?:\d+(?: cards?| rounds)?|low|high)(?: (?:please|instead|pl[sz]|again|max|(?:is"
    r"|would be) \w+))*"
)


def with_shortage_as_a_word(text: str) -> str:
    """Shorten the one rule that is a condition, and often spans clauses, to "shortage split"."""
    if not _SHORTAGE.search(text):
        return text
    span = regex.compile(
        rf"(?:\b(?:if|when|whenever|whoever|anyone who|on"
        rf"|in case)\b[\w ]{{0,30}}?)?\b(?:{_SHORT})\b"
        r"(?: (?:cards|left|to|finish|for|in|during|the|middle|of|an?|war|halfway|through|it)\b)*"
        r"(?: ?[,?;.] ?(?:then |just )?| (?:and|then) )?"
    )
    # "Split the pot, if you run out" is one clause too.
    if not (_SPLIT.search(text) and _LOSE.search(text)):
        text = regex.sub(r", (?=(?:if|when|whenever)\b)", " ", text)
    return span.sub(" shortage ", text)


def without_the_alternative(clause: str) -> tuple[str, bool]:
    """Drop "instead of three". Say too if it reads "aces shouldn't be", which turns a value."""
    clause, turns = _TURNED.subn(r"\g<what> should", clause)
    is_about_the_pot = _POT.search(clause) and "shortage" not in clause
    clause = " ".join(_ALTERNATIVE.sub(" ", clause).split())
    return clause + " shortage" * bool(is_about_the_pot), bool(turns)


def without_conditions_of_play(sentence: str) -> str:
    """ "When there's a war" and "until someone wins" say what a rule is, not when it holds."""
    return _ENDLESS.sub(" ", _OF_PLAY.sub(" ", sentence))


def topics(text: str) -> list[str]:
    """The rules that a text speaks of."""
    found = {
        "aceRank": words("aces").search(text),
        "jokers": "joker" in text,
        "roundCap": _CAP.search(text) or _LENGTH.search(text) or _ENDLESS.search(text),
        "warCards": _WAR_CARDS.search(text),
        "midWarBust": "shortage" in text or _POT.search(text),
    }
    return [rule for rule, is_named in found.items() if is_named]


def with_its_subject(clause: str, rule: str) -> str:
    """Spell out the "it" of "the cap is silly, remove it"."""
    return f"{clause} cap" if rule == "roundCap" else clause


def is_of_another_rule(clause: str) -> bool:
    """Whether it names a rule that people play by, and that this game does not have."""
    return bool(_OTHER_RULES.search(clause))


def removes(clause: str) -> bool:
    return bool(_REMOVAL.search(_NOT_A_REMOVAL.sub(" ", clause)))


def is_statement_of_a_rule(clause: str) -> bool:
    """ "Aces are low" may be a decree, whereas "aces are overrated" is only a remark."""
    is_outcome = "shortage" in clause and (_SPLIT.search(clause) or _LOSE.search(clause))
    is_opinion = words(r"i|my|was|were|lost|so|too|for cowards|unfair|harsh|brutal|dumb|sucks?|bad")
    return bool(_STATEMENT.fullmatch(clause) or (is_outcome and not is_opinion.search(clause)))


def is_terse(clause: str) -> bool:
    """Whether it is little but a rule and its value, and so needs no "please" to be an ask."""
    is_rule = "shortage" in clause or _ENDLESS.search(clause)
    return bool(is_rule) or len(_VOCABULARY.sub(" ", clause).split()) <= 2


def is_bare_value(clause: str) -> bool:
    return bool(_BARE_VALUE.fullmatch(clause))


def values(
    clause: str, rules: list[str], is_removing: bool, is_turned: bool
) -> list[tuple[str, str]]:
    """What a clause would set each rule to."""
    found = []
    for rule in rules:
        own, is_removed = clause, is_removing
        if len(rules) > 1 and rule in _OWN_WORDS and (near := _OWN_WORDS[rule].search(clause)):
            own = near[0]
            is_removed = removes(own) or (is_removing and " or " in clause)
        if value := _READERS[rule](own, is_removed):
            value = _OPPOSITES.get(value, OTHER) if is_turned else value
            found.append((rule, value if value in VALUES[rule] else OTHER))
    return found


def _ace_rank(clause: str, is_removing: bool) -> str | None:
    is_low, is_high = _LOW.search(clause), _HIGH.search(_LOW.sub(" ", clause))
    if (_ODD_ACES.search(clause) and not (is_low or is_high)) or "wild" in clause:
        return OTHER
    if bool(is_low) == bool(is_high):
        return None
    is_undone = words(
        r"(?:no more|remove|rid of|turn off|disable|undo) (?:the )?(?:low |high )?aces"
    )
    return "low" if bool(is_low) != bool(is_undone.search(clause)) else "high"


def _jokers(clause: str, is_removing: bool) -> str | None:
    if _ODD_JOKERS.search(clause) and "needs more jokers" not in clause:
        return OTHER
    return "off" if is_removing else "on"


def _round_cap(clause: str, is_removing: bool) -> str | None:
    numbers: set[str] = set(regex.findall(r"\b\d+\b", clause))
    if words(r"minutes?|mins?|seconds?|hours?|at least|minimum|time limit|points").search(clause):
        return OTHER
    is_set = words(r"(?:to|at|after) (?:\w+ )?\d+").search(clause)
    if _ENDLESS.search(clause) or (is_removing and _CAP.search(clause) and not is_set):
        return "none"
    if len(numbers) == 1 and numbers <= {"26", "52"}:
        return numbers.pop()
    if numbers:
        return OTHER
    return (
        "some" if words(r"be (?:a |any )?(?:round )?(?:cap\w*|limit\w*)$").search(clause) else None
    )


def _war_cards(clause: str, is_removing: bool) -> str | None:
    clause = regex.sub(r"\b(?:1 (?:card )?(?:face )?up|1 (?:player|side))\b", " ", clause)
    numbers: set[str] = set(regex.findall(r"\b\d+\b", clause))
    if words(r"face ?up|(?:more|extra|fewer|less) cards?|no facedown").search(clause) and (
        not words(r"to \d|just \d|only \d").search(clause)
    ):
        return OTHER if numbers or is_removing else None
    if len(numbers) == 1 and numbers <= {"1", "2", "3"}:
        return numbers.pop()
    return OTHER if numbers else None


def _shortage(clause: str, is_removing: bool) -> str | None:
    is_split, is_lost = _SPLIT.search(clause), _LOSE.search(clause)
    if is_split and is_lost:
        return OTHER
    is_undone = _UNDONE_OUTCOME.search(clause)
    if is_split or is_lost:
        return "split" if bool(is_split) != bool(is_undone) else "concede"
    return None


_READERS: dict[str, Callable[[str, bool], str | None]] = {
    "aceRank": _ace_rank,
    "jokers": _jokers,
    "roundCap": _round_cap,
    "warCards": _war_cards,
    "midWarBust": _shortage,
}
# For a clause that names several rules with nothing between them: "aces low jokers on cap 26".
_OWN_WORDS = {
    "aceRank": words(r"aces (?:\w+ ){0,3}?(?:low|high|lowest|highest)|(?:low|high) aces"),
    "jokers": words(r"(?:(?:no|no more|without|remove|drop|ditch) (?:the )?)?jokers(?: off| out)?"),
    "roundCap": words(
        r"(?:no|remove|without) (?:\w+ ){0,2}?(?:cap|limit)|unlimited|uncapped"
        r"|(?:(?:cap|limit|max)\w* (?:\w+ ){0,2}?)?\d\d+(?: (?:rounds?|flips|cap|limit))*"
    ),
    "warCards": words(r"\d (?:cards?|facedown|down|war)|(?:war cards?|facedown) (?:\w+ ){0,2}?\d"),
}
_OPPOSITES = {
    "low": "high",
    "high": "low",
    "on": "off",
    "split": "concede",
    "concede": "split",
    "some": "none",
}
