"""One spelling for each word of a time: digits for numbers, and whole words for short ones."""

from difflib import get_close_matches

import regex

from bot.model.schedule import DAY_NAMES
from bot.parsing.times.words import Found, phrase

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
WEEKDAYS = tuple(name.lower() for name in DAY_NAMES)
_SMALL = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", *(f"{teen}th" for teen in _SMALL[12:]), "twentieth"),
)
_VALUES = {
    **{word: number for words in (_SMALL, _ORDINALS) for number, word in enumerate(words, 1)},
    **{word: 10 * number for number, word in enumerate(_TENS, 2)},
    "thirtieth": 30,
}
_DIGIT, _TEN = "|".join(_SMALL[:9]), "|".join(_TENS)
_NUMBER = rf"(?:(?:{_TEN})(?:[ -]?(?:{_DIGIT}))?|{'|'.join(reversed(_SMALL))})"
_ORDINAL = phrase(rf"(?:(?:twenty|thirty)[ -]?)?(?:{'|'.join(_ORDINALS)})(?<!\d second)|thirtieth")
_SPOKEN_TIME = phrase(
    rf"(?<hour>{'|'.join(_SMALL)}|twenty(?:[ -](?:one|two|three))?)[ -]"
    rf"(?:(?:oh?|zero)[ -](?<minute>{_DIGIT})|(?<minute>(?!(?:{_DIGIT})\b){_NUMBER}))"
)
_CARDINAL = phrase(rf"({_NUMBER})([ap]m|ish)?")
_NUMBER_WORD = regex.compile("|".join(sorted(_VALUES, key=len, reverse=True)))
_REWRITES = [
    (phrase(words), spelling)
    for words, spelling in {
        r"(\S*\d[a-z]*|noon|midday|midnight)[ -]?ish": r"\1",
        r"([a-z]{3,}day|tomorrow|today|tonight|at|in|every)(\d\S*)": r"\1 \2",
        r"(mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun|tmrw?)(\d\S*)": r"\1 \2",
        r"([a-z]{3,})-(\d\d?(?::\d\d)?[ap]m|\d\d:\d\d)": r"\1 \2",
        r"(\d+) (st|nd|rd|th)": r"\1\2",
        r"(\S*\d) ?([ap])(?: m)?(?! half)": r"\1\2m",
        r"in the ([ap])m": r"\1m",
        r"(\d*) ?o[ -]?clock": r" \1 oclock",
        r"tmr?w|tmr|tmrr?ow?|tmo?ro|tomm?o(?:z|ro|rro)?|tomm?|2m(?:or+ow?|rw)": "tomorrow",
        r"(?:to|2)-?(?:night|nite)|tn|tngt|tonigt": "today night",
        r"tdy|2day|later(?: on)? today": "today",
        r"(?<!years |christmas |xmas |year )eve(s?)": r"evening\1",
        r"nite(s?)": r"night\1",
        r"arvo|aft": "afternoon",
        r"morn": "morning",
        r"mid[ -](day|night)": r"mid\1",
        r"high noon|noon ?time": "noon",
        r"nightly": "daily night",
        r"week ?nights?": "weekdays night",
        r"(?:week|work(?:ing)?|business) ?day(s?)": r"weekday\1",
        r"wknd(s?)": r"weekend\1",
        r"each|ea|ev|evry": "every",
        r"nxt": "next",
        r"(every .+) (?:after(?: that|wards?)?|thereafter|from then on)$": r"\1",
        r"from now on|going forward|onwards?": "",
        r"(?:i ?a?m |i was |we were )?thinking(?: of)?|i (?:think|guess)|shall we|can we": "",
        r"m ?- ?f": "weekdays",
        r"m ?- ?th": "mon-thu",
        r"m/?w/?f": "mondays wednesdays fridays",
        r"bi[ -](weekly|monthly)": r"bi\1",
        r"(?:christmas|xmas) eve": "24 december",
        r"(?:christmas|xmas)(?: day)?": "25 december",
        r"boxing day": "26 december",
        r"new years? eve|nye": "31 december",
        r"new years(?: day)?": "1 january",
        r"(?:st )?valentines(?: day)?": "14 february",
        r"(?:st|saint) patricks(?: day)?": "17 march",
        r"april fools(?: day)?": "1 april",
        r"halloween": "31 october",
    }.items()
]
_OFTEN_MISSPELT = (*WEEKDAYS, *MONTHS, "tomorrow", "tonight", "fortnight", "fortnightly")
_LONG_WORD = phrase(r"([a-z]{6,}?)(s?)")


def respell(text: str) -> str:
    """Take words that are already `plain`."""
    text = _LONG_WORD.sub(_corrected, text)
    text = _SPOKEN_TIME.sub(lambda m: f"{_value(m['hour'])}:{_value(m['minute']):02} oclock", text)
    text = regex.sub(r"(?<=\b(?:twenty|thirty)) (?=[a-z]+(?:st|nd|rd|th)\b)", "-", text)
    text = _CARDINAL.sub(lambda found: f"{_value(found[1])}{found[2] or ''}", text)
    text = _ORDINAL.sub(lambda found: f"{_value(found[0])}th", text)
    for pattern, spelling in _REWRITES:
        text = pattern.sub(spelling, text)
    return " ".join(text.split())


def _value(words: str) -> int:
    return sum(_VALUES[word] for word in _NUMBER_WORD.findall(words))


def _corrected(found: Found) -> str:
    """Mend a slip that is close to one word only."""
    word = found[1]
    alike = [each for each in _OFTEN_MISSPELT if each[0] == word[0]]
    close = get_close_matches(word, alike, cutoff=0.8)
    return close[0] + found[2] if len(close) == 1 and word not in alike else found[0]
