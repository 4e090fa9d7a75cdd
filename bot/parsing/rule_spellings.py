"""Brings the many spellings of WAR's words, and the marks around them, down to one each."""

import unicodedata

import regex


def words(pattern: str) -> regex.Pattern[str]:
    return regex.compile(rf"(?<!\w)(?:{pattern})(?!\w)")


_RESPELT = [
    (words(spelling), word)
    for spelling, word in {
        r"twenty ?six": "26",
        r"fifty ?two": "52",
        r"(?:a |one )?single|(?<!no |any|some|every|this |that |last |the |good |nice )one"
        r"(?! (?:more|day|thing|small|little|tiny|quick|request|change|tweak|idea|sugg))|uno": "1",
        r"two(?! (?:changes|things|tweaks|asks|requests|ideas))|a (?:couple|pair)(?: of)?": "2",
        r"three(?! (?:changes|things|tweaks|asks|requests|ideas))": "3",
        r"four|five|six|seven|eight|nine|ten|zero|twenty|thirty|forty|fifty|hundred": "9",
        r"jokers?|jokerz|jokrs|jokkers|jockers?|jokres|joekrs|jokersss*|jesters?": "jokers",
        r"aces*|acez|aecs|acees|ace ?rank": "aces",
        r"lo+w*": "low",
        r"(?<=aces )hi|hi+gh+|hgih|hihg": "high",
        r"face ?downs?|down ?cards?|hidden cards?|blind cards?|burn cards?": "facedown",
        r"warcards": "war cards",
        r"roundcap": "round cap",
        r"mid ?war ?busts?": "bust",
        r"mid ?war": "in a war",
        r"tie ?break(?:er)?s?|ties?|wars|battles?|face ?offs?": "war",
        r"rnds?|rds": "rounds",
        r"u|ya": "you",
        r"b": "be",
        r"shud|shld": "should",
        r"cud|cld": "could",
        r"do not|don t": "dont",
        r"does not": "doesnt",
        r"should not": "shouldnt",
        r"cannot|can not": "cant",
        r"let us": "lets",
        r"(?:dont|no longer) (?:want|need) (?P<what>[\w ]{1,24}?) any ?more": r"remove \g<what>",
    }.items()
]
_OFTEN_MISTYPED = (
    "remove disable enable without jokers rounds limit split highest lowest should please concede "
    "unlimited shuffle facedown include"
)
# A letter inside the word that is dropped, doubled or swapped with the next.
_TYPOS = {
    typo: word
    for word in _OFTEN_MISTYPED.split()
    for at in range(1, len(word) - 1)
    for typo in (
        word[:at] + word[at + 1 :],
        word[: at + 1] + word[at:],
        word[:at] + word[at + 1] + word[at] + word[at + 2 :],
    )
    if typo not in ("jokes", "spit", "slit", "pease")
}
_MARKS = [
    (regex.compile(mark), meaning)
    for mark, meaning in {
        r"['’‘ʼ\p{Cf}]|@[\w.-]+|https?://\S+|\+1\b": "",
        r"(?<=(?:things|changes|asks|tweaks|request|idea|thing|up|out)):": "; ",
        r"\bw/o\b": " without ",
        r"\bw/": " with ",
        r"(?<!\w)\(?[1-5][.)](?=\s*[a-z]|\s+\d)(?<=(?:^|[:\n]\s*|\b1[.)].*).{2,3})": "; ",
        r"\s[\p{Pd}•]+\s|[—–•…|]|\.{2,}": "; ",
        r"[&+]|(?<!\bj)/": " and ",
        r"(?:->|→|=>)": " to ",
        r"(?<=aces?\s*)<": " below ",
        r"(?<=aces?\s*)>": " above ",
        r"[()]": ", ",
        r"(?<=\d)\.(?=\d)": "",
        r"(?<=\d)(?=[a-z]{3})|(?<=[a-z]{3})(?=\d)": " ",
        r"[^\w\s.,!?;/]|_": " ",
        r"[^\S\n]+": " ",
    }.items()
]


def normalised(text: str) -> str:
    """Lower case, one spelling of each word that matters, and only the marks that end a clause."""
    text = unicodedata.normalize("NFKC", text).lower()
    if "jok" not in text and regex.search(r"\b(?:add|no|with|remove|need|needs|more) *🃏", text):
        text = text.replace("🃏", " jokers ", 1)
    text = regex.sub(r"[a-z]+", lambda word: _TYPOS.get(word[0], word[0]), text)
    for pattern, replacement in (*_MARKS, *_RESPELT):
        text = pattern.sub(replacement, text)
    return text.strip()
