"""Cutting a post into clauses, and telling the ones that ask for something from mere talk."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import regex

from bot.parsing.patterns import EMOJI, normalised

_QUOTATION = regex.compile(
    r"""[“„«"][^“”„«»"]*[”“»"] | (?<!\w)'[^\n]*?'(?!\w) | ^>.*""", regex.VERBOSE | regex.MULTILINE
)
_NOT_SPEECH = regex.compile(r"(?:https?|at)://\S+|#\w+|[*_`']")
_SENTENCE = regex.compile(r"((?:[^.!?\n]|(?<=\w)\.(?=[a-z0-9]))+)([.!?\n ]*)")
_SUBORDINATE = regex.compile(r"(?:because|cause|cuz|coz|bc|since|before|b4|while)\b")
_CLAUSE_END = regex.compile(
    rf"[,;:()~]|\s-+|-+\s|{EMOJI}|(?<![\w@.-])(?={_SUBORDINATE.pattern}\s)"
    r"|(?<![\w@.-])(?:but|so(?! (?:in|down|on))|then|and(?= (?:i|ill|im|if|then|lets)\b))(?![\w.-])"
)
_BUT = regex.compile(r"\bbut\b")
_WORD = regex.compile(r"@[\w.-]*\w|\w+")
_STRETCHED = regex.compile(r"(\p{L})\1{2,}")
_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
# "One more" and "seven up" hold no number.
_NUMBER = regex.compile(
    rf"(?<!\S)(?:(?P<tens>{'|'.join(_TENS)})(?: (?P<units>{'|'.join(_UNITS[1:10])}))?"
    rf"|(?P<units>{'|'.join(_UNITS[2:])})(?! up))(?!\S)"
)
_SHORTHAND = {
    "u": "you",
    "ur": "your",
    "pls": "please",
    "plz": "please",
    "thx": "thanks",
    "ty": "thanks",
    "wanna": "want to",
    "gonna": "going to",
    "imma": "im going to",
    "ima": "im going to",
    "lemme": "let me",
    "gimme": "give me",
    "til": "until",
    "till": "until",
    "untill": "until",
    "em": "them",
    "rn": "now",
    "w": "with",
    "yea": "yeah",
    "ya": "yeah",
}
_RESTATED = (
    (regex.compile(r"(?:\bid|\bi would|^would) (?:like|love|prefer)\b"), "i want"),
    (regex.compile(r"\b(?:id|i would) (?:rather|better)\b"), "i will"),
    (regex.compile(r"\b(?:why not|might as well|what the he(?:ll|ck)|no guts no glory)\b"), "ok"),
    (
        regex.compile(
            r"\b(?:dont mind if i do|thought youd never ask|(?:cant|how could i) (?:say no|refuse"
            r"|resist)(?: to)?(?: that| you)?)\b"
        ),
        "sure",
    ),
    (regex.compile(r"^ask (@\S+) (?:if|whether|to)\b"), r"challenge \1"),
    (regex.compile(r"\bif (?:you dare|you can|you please|thats ok|possible)\b"), "please"),
)

_SECOND_THOUGHTS = regex.compile(
    r"^(?:[\W\d]|\b(?:oo+ps|whoops|sorry|oh|no|wait|actually)\b)*?"
    r"\b(?:no\W+wait|wait\W+no|i meant?|scratch that|make that)\b\W*(?=\d)"
    r"|(?<=\d)[, ]+not \d+\W*$",
    regex.IGNORECASE,
)

INTERJECTIONS = frozenset(
    "ok okay okey k kk alright aight right well fine oh ooh ah aw ugh eh meh hm hmm um uh lol lmao "
    "ha haha hahaha hehe omg yay woo hey hi hello yo please thanks thank cheers now just actually "
    "honestly tbh ngl anyway anyways obviously definitely totally absolutely really bot buddy mate "
    "friend man dude bro baby boss sir pal".split()
)
"""Words that change nothing, wherever they stand."""
NEGATION = regex.compile(
    r"\b(?:not|never|nobody|cannot|(?:do|does|did|ca|wo|would|should|could|ai|is|was|have)nt"
    r"|no (?:way|more|need|point)|without|instead of|rather than|refuse|hate)\b"
)
_ASKS = regex.compile(
    r"^(?:(?:should|shall|do|does|did|can|could|may|would|will|am|is|are|was|must|have|has)"
    r" (?:i|you|we|it|he|she|they|that|this|the|there|my|anyone|anybody)\b(?! ?$)"
    r"|(?:whats?|hows?|why|which|whos?|whose|where)\b(?! an? ))"
)
_CONDITION = regex.compile(
    r"\b(?:if|unless|when|whenever|once (?!more|again)|suppose|supposing|imagine|assuming"
    r"|as soon as|as long as|provided|in case)\b"
)
_REPORT = regex.compile(
    r"\b(?:said|says|saying|told|tells|telling|typed|wrote|yell\w*|scream\w*|shout\w*|goes like"
    r"|motto|advice|quote|meant)\b"
)
_OWN_REPORT = regex.compile(r"\b(?:i|ive|im)(?: \w+)? (?:said|told|telling|meant)\b")
# In "the odds say 20, so roll", what follows is the speaker's own.
_CONCLUSION = regex.compile(r"(?P<report>\bsays? [^.!?\n]{0,40}?),? so ")
_HEDGE = regex.compile(
    r"\b(?:would|wouldve|id|youd|might|maybe|perhaps|probably|could|couldve|should|shouldve"
    r"|shoulda|whether|wish|later|tomorrow|yesterday|soon|eventually|someday|usually|always"
    r"|sometimes|(?:next|last|every) (?:turn|time(?! ?$)|round|game|night|week)"
    r"|in a (?:sec\w*|min\w*|bit|moment)|tempt\w+|thinking|wonder\w*|decid\w+|debating"
    r"|considering|almost|nearly|earlier|after|used to|not sure|one of these days)\b"
)
_TAKEN_BACK = regex.compile(
    r"\b(?:jk|kidding|joking|psych|sike|wait|or|nvm|as if|yeah right|said no one|not yet"
    r"|(?:scratch|ignore) that|take (?:it|that) back)\b|^(?:no|nah|nope|not|never)(?: lol)?$"
)


class Mood(IntEnum):
    """How far a clause can be taken at its word."""

    MEANT = 0
    IN_DOUBT = 1
    """What follows it asks, sets a condition, or may take it back."""
    QUESTION = 2
    IDLE = 3
    """A condition, a hedge, or someone else's words."""


@dataclass(frozen=True, slots=True)
class Clause:
    words: str
    """In lower case, one space apart, with no apostrophes, and with numbers as digits."""
    mood: Mood

    @property
    def is_stated(self) -> bool:
        return self.mood <= Mood.IN_DOUBT

    @property
    def gist(self) -> str:
        return " ".join(word for word in self.words.split() if word not in INTERJECTIONS)


def is_second_hand(lead: str) -> bool:
    """Say whether these words make what follows a condition, or someone else's."""
    return bool(_CONDITION.search(lead) or _REPORT.search(_OWN_REPORT.sub("", lead)))


def without_quotations(text: str) -> str:
    return _QUOTATION.sub(" , ", normalised(text))


def clauses(text: str) -> list[Clause]:
    """Quotations, links and hashtags are left out."""
    speech = _NOT_SPEECH.sub("", without_quotations(text).lower())
    speech = _CONCLUSION.sub(r"\g<report>. ", speech).replace("but then again", "but wait")
    found = [each for text, end in _SENTENCE.findall(speech) for each in _in_sentence(text, end)]
    last_doubt = max(
        (index for index, each in enumerate(found) if _TAKEN_BACK.search(each.words)), default=0
    )
    return [
        Clause(each.words, max(each.mood, Mood.IN_DOUBT)) if index < last_doubt else each
        for index, each in enumerate(found)
    ]


def _in_sentence(sentence: str, end: str) -> Iterator[Clause]:
    parts = _parts(sentence)
    qualified = len(_parts(_BUT.split(sentence)[0])) if _BUT.search(sentence) else 0
    is_governed = False
    for index, words in enumerate(parts):
        later = " ".join(parts[index + 1 : index + 4])
        gist = Clause(words, Mood.MEANT).gist
        is_governed |= bool(_CONDITION.search(words) or _REPORT.search(words))
        if is_governed or _SUBORDINATE.match(words):
            mood = Mood.IDLE
        elif _ASKS.match(gist) or ("?" in end and not later):
            mood = Mood.QUESTION
        elif _HEDGE.search(words) or _REPORT.search(later):
            mood = Mood.IDLE
        else:
            is_in_doubt = "?" in end or index < qualified or _CONDITION.search(later)
            mood = Mood.IN_DOUBT if is_in_doubt else Mood.MEANT
        yield Clause(words, mood)


def _parts(sentence: str) -> list[str]:
    return list(filter(None, map(_spelled_out, _CLAUSE_END.split(sentence))))


def _spelled_out(part: str) -> str:
    words = " ".join(_SHORTHAND.get(each, each) for each in map(_unstretched, _WORD.findall(part)))
    for pattern, plainly in _RESTATED:
        words = pattern.sub(plainly, words)
    return with_digits(words)


def with_digits(words: str) -> str:
    """Write the numbers from two to ninety-nine as digits, in words that are one space apart."""
    return _NUMBER.sub(_as_digits, words)


def _unstretched(word: str) -> str:
    """Of the words that people stretch, only these few have a double letter of their own."""
    if word.startswith("@") or not _STRETCHED.search(word):
        return word
    single = _STRETCHED.sub(r"\1", word)
    return {"rol": "roll", "roling": "rolling", "hel": "hell", "pas": "pass"}.get(single, single)


def _as_digits(found: regex.Match[str]) -> str:
    tens = 20 + 10 * _TENS.index(found["tens"]) if found["tens"] else 0
    return str(tens + _UNITS.index(found["units"] or "zero"))


def as_corrected(text: str) -> str:
    """Keep only the number that stands, as in "20, no wait 15" and "15 not 20"."""
    return _SECOND_THOUGHTS.sub("", text)
