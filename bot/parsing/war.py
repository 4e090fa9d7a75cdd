"""WAR's words."""

import regex

from bot.model import war
from bot.model.commands import Command
from bot.model.stats import ShowStats
from bot.model.talk import Guess, Subject
from bot.parsing.loose_asks import hear, is_request, is_wish
from bot.parsing.patterns import (
    LEAD,
    LUCKY,
    CommandPatterns,
    Readings,
    number_in,
    tidy,
    with_known_digits,
)
from bot.parsing.proposals import read_changes
from bot.parsing.rule_spellings import normalised, words

_BUILD = r"(?:build[\s\p{Pd}]*)?#?(?P<number>[0-9]{1,9})"
_WEB_REVERT = regex.compile(r"\W*game\s+ref\s+request\W+revert\b(?P<rest>.*)", regex.I | regex.S)
_NAMED_BUILD = regex.compile(
    rf"(?:\s+war\.bisks\.net)?(?:\s+to)?(?:\s+build)?\W+{_BUILD}\b", regex.I
)
_REVERT = regex.compile(rf"\W*revert(?:\s+to)?\s+{_BUILD}\W*", regex.I)
# The web game's own mention, for people who paste its wording.
_START = rf"(?:\W*@buildthis\.bisks\.net)?{LEAD}"
_PAGE = r"(?: (?:page |p)?#?(?P<number>[0-9]{1,9}))?"
_LONGEST = 700

# An ask that is plain in its words may still be a question or a grimace: "jokers?? 😬".
_DOUBT = regex.compile(
    r"[😬🤔🤨🧐😳😱😨😰😕🫤😐😑🫠💀👀❓❔⁉]|\?[?!]|!\?|^\W*[\"“‘'«].*[\"”’'»]\W*$"
)
_REQUEST = regex.compile(
    r"\b(?:can|could|may|shall|would|will|please|pls|plz|about|chance|let'?’?s|should)\b", regex.I
)

_RULES = r"(?:rules?|ruleset|settings?|everything|it all|things|war)"
_STANDARD = r"(?:defaults?|standard|original|normal|classic|vanilla|stock|basics?|factory|regular)"
_BACK = r"(?:undo|revert|reverse|roll ?back|take back|go back|back|return|restore|switch back)"
_TO_A_BUILD = words(
    rf"(?:{_BACK}|reset|bring back|use)\b.*\b(?:build|version) ?(?P<number>\d{{1,9}})"
)
_TO_STANDARD = words(
    rf"reset|{_STANDARD} (?:war )?(?:rules?|ruleset|settings?)|{_BACK}\b.*\b{_STANDARD}"
    rf"|(?:undo|revert|clear|wipe|remove|scrap) (?:all|every\w*)(?!.* (?:jokers|cap))|^{_STANDARD}"
    r"|no (?:more )?house rules|how (?:it|they) (?:started|(?:was|were) (?:originally"
    r"|at the start))"
)
_TO_THE_LAST = words(
    r"undo|revert|roll ?back|ctrl z|(?:change|put|switch|set|roll|take|turn) (?:it|that|them|this"
    rf"|(?:the )?{_RULES}|(?:the|that) (?:last )?(?:rule )?change) back|go back(?=\W*$| please"
    rf"| (?:1|a) )"
    r"|(?:reverse|take back|cancel|scrap|unwind) (?:\w+ ){0,3}change"
    r"|(?:back|restore|return)\b.*\b(?:previous|before|old|earlier|(?:how|way|what) (?:it|they|we"
    r"|things)"
    r" (?:was|were|had)|last (?:build|version|rules))|(?:previous|old) (?:rules|build"
    r"|version) (?:back|please)"
)
_BYGONE = words(
    r"(?:i|he|she|they|who|someone|somebody|ref|referee) (?:just )?(?:reset|undid)|was reset"
)
# No other game here has cards.
_OF_WAR = words(
    r"war|cards?|facedown|decks?|piles?|(?:re)?shuffl\w+|suits?|face ?up|kings|queens|jacks"
)
_OF_RULES = words(r"war|rules?|ruleset|build \d+")

_GAME = frozenset({Subject.WAR_GAME})
_RULE_LIST = frozenset({Subject.WAR_RULES})
_PROPOSALS = frozenset({Subject.PROPOSAL, Subject.WAR_RULES})
_ANY = _GAME | _PROPOSALS


def read_ask(text: str) -> Guess:
    """Read what is known to be an ask, such as the words after "war —"."""
    if web := _WEB_REVERT.fullmatch(text):
        named = _NAMED_BUILD.match(web["rest"])
        return Guess(war.Revert(text, int(named["number"]) if named else None))
    if plain := _REVERT.fullmatch(text):
        return Guess(war.Revert(text, int(plain["number"])))
    if changes := read_changes(text):
        return Guess(war.Propose(text, changes), is_sure=not _is_doubtful(text))
    if tidy(text).lower() == "undo":
        return Guess(war.Undo(text), is_sure=not _is_doubtful(text))
    heard = hear(text)
    if heard.changes:
        return Guess(war.Propose(text, heard.changes), is_sure=False)
    if going_back := _going_back(text):
        return Guess(going_back, is_sure=False)
    if heard.is_question and not heard.is_request:
        return Guess(war.ShowRules())
    return Guess(war.Propose(text, None))


def read_own_rules(text: str) -> war.NewWar:
    return war.NewWar(read_changes(text) or hear(text).changes or None)


def _is_doubtful(text: str) -> bool:
    return bool(_DOUBT.search(text) or ("?" in text and not _REQUEST.search(text)))


def _going_back(text: str) -> Command | None:
    if len(text) > _LONGEST or not is_request(text) or _BYGONE.search(plain := normalised(text)):
        return None
    if named := _TO_A_BUILD.search(with_known_digits(plain)):
        return war.Revert(text, int(named["number"]))
    if _TO_STANDARD.search(plain):
        return war.Revert(text, 0)
    return war.Undo(text) if _TO_THE_LAST.search(plain) else None


def _if_plain(found: regex.Match[str]) -> Command | None:
    guess = read_ask(found["text"].strip())
    return guess.command if guess.is_sure else None


def _undashed(found: regex.Match[str]) -> Command | None:
    text = found["text"].strip()
    changes = read_changes(text)
    return war.Propose(text, changes) if changes and not _is_doubtful(text) else None


_ASKING = r"(?:war\s*[\p{Pd}−:]++|(?:war\s+)?propose\b[\s\p{Pd}:]*+)"
_PREFIXED = rf"{_START}{_ASKING}\s*(?P<text>(?s:.*\w.*))"
AS_TYPED: Readings = {
    _PREFIXED: _if_plain,
    rf"{_START}(?:war\s+)?(?P<text>game\s+ref\s+request\W+revert\b(?s:.*))": _if_plain,
    rf"{LEAD}flip{LUCKY}": lambda m: war.FlipCards(1, phrase=m["phrase"].strip()),
}
TIDIED: Readings = {
    r"(?:play )?war(?: play)?": war.ShowWar(),
    r"war new(?: game)?|new war": war.NewWar(),
    r"flip(?: again)?": war.FlipCards(1),
    r"flip ?(?P<number>[1-9][0-9]{0,8})": lambda m: war.FlipCards(number_in(m)),
    r"flip (?:them |it )?all": war.FlipCards(None),
    r"war (?:rules|help)|(?:help|how (?:to|do (?:i|you)) play) war|how does war work": (
        war.ShowRules()
    ),
    r"war (?:status|score)": war.WarStatus(),
    r"war verify|verify war": war.CheckWar(),
    r"war stats": ShowStats(),
    r"war undo": lambda m: war.Undo(m[0]),
    rf"(?:(?:war )?builds|war history){_PAGE}": lambda m: war.ShowBuilds(number_in(m) or 1),
    rf"(?:war )?(?:proposals|(?P<wishes>wishes)){_PAGE}": lambda m: war.ShowProposals(
        number_in(m) or 1, is_wishes_only=bool(m["wishes"])
    ),
    r"(?:war )?(?P<verb>approve|reject|dismiss)(?: proposal| wish)? #?(?P<number>[0-9]{1,9})": (
        lambda m: war.Decide(int(m["number"]), m["verb"].lower() == "approve")
    ),
    rf"war revert(?: to)?(?: {_BUILD}| build\S*)?": lambda m: war.Revert(m[0], number_in(m)),
}
LAST_RESORT: Readings = {
    rf"{LEAD}war\s+new\b(?P<text>(?s:.*))": lambda m: read_own_rules(m["text"]),
    rf"{_START}war\b[\s,]+(?P<text>(?s:.*))": _undashed,
}

_CHATTER = (
    r"(?:ok|okay|k|oh|ah|alright|right|well|yes|yeah|yep|sure|cool|nice|great|ugh|lol|haha|wow|ooh"
    r"|hey|hi|bot|so|and|then|now|just|fine|go on|come on|let'?s|i'?ll|can (?:you|we|i)"
    r"|could (?:you|we|i)|i (?:want to|wanna)|for me|already|mate|no|nah|sorry)"
)
_CARDS = r"(?: more)?(?: cards?| times?| rounds?| flips?)?(?: more)?"
_COUNTS = {"one": 1, "two": 2, "three": 3, "five": 5, "ten": 10, "twenty": 20, "fifty": 50}
_COUNT = rf"(?P<count>[1-9][0-9]{{0,8}}|{'|'.join(_COUNTS)})"


def _among_chatter(readings: Readings) -> CommandPatterns:
    around = rf"(?:{_CHATTER} )*(?:%s)(?: {_CHATTER})*"
    return CommandPatterns({around % each: reading for each, reading in readings.items()})


def _flips(found: regex.Match[str]) -> Command:
    return war.FlipCards(_COUNTS.get(found["count"].lower()) or int(found["count"]))


_ANYWHERE = _among_chatter(
    {
        r"(?:play|start|deal(?: me)?(?: in)?(?: for)?|how about|up for|time for)"
        r"(?: a| some| another)?(?: (?:game|round|hand) of)? war(?: with (?:me"
        r"|you))?": war.ShowWar(),
        r"(?:(?:what are|what'?s|show(?: me)?|list|tell me) )?(?:the )?(?:current )?"
        r"(?:(?:war|house|war house|war'?s) rules|rules (?:of|for|in) war)": war.ShowRules(),
        r"(?:show(?: me)?|list|any|what are)(?: the)?(?: open| pending)?(?: war)?"
        r" (?:proposals|(?P<wishes>wishes))": lambda m: war.ShowProposals(1, bool(m["wishes"])),
    }
)
_AT_THE_TABLE = _among_chatter(
    {
        r"flip(?: it| again| a card| another| the next(?: one| card)?)?|keep (?:going|flipping"
        r"|playing)"
        r"|go|go on|go again|carry on|continue|next(?: one| card| round| flip)?|again|more|hit me"
        r"|another(?: one| card| flip)?|draw|deal|play(?: on)?|hit": war.FlipCards(1),
        rf"(?:flip |do |play |another |next |give me )*{_COUNT}{_CARDS}": _flips,
        r"(?:flip |play |do )?(?:(?:them|it|em) all|all(?: of them)?|everything|the rest)"
        r"|(?:flip|play|go|skip|fast[ -]forward)(?: it)? (?:to|till|until) the end|all the way"
        r"|(?:finish|end)(?: it| the game)?(?: off)?|play it out": war.FlipCards(None),
    }
)
_ABOUT_THE_GAME = _among_chatter(
    {
        r"status|(?:what'?s the )?score|who'?s (?:winning|ahead)|who is (?:winning|ahead)"
        r"|where are we|how am i doing|am i winning|how many cards(?: \w+){0,4}": war.WarStatus(),
        r"(?:verify|check|prove)(?: it| this| that)?(?: game)?"
        r"|(?:was|is) (?:it|this|that)(?: game)? (?:fair|rigged|legit)": war.CheckWar(),
        r"re-?match|(?:play|deal) again|(?:new|another|next) game|run it back": war.ShowWar(),
    }
)
_ABOUT_THE_RULES = _among_chatter(
    {r"(?:(?:what are|show(?: me)?) )?(?:the )?(?:current )?rules": war.ShowRules()}
)
_DECISION = regex.compile(
    rf"\W*(?:{_CHATTER}\W+)*(?:(?:i|we) )?"
    r"(?:(?P<yes>approved?|accept(?:ed)?|granted|lgtm|ship it|do it|go ahead|make it so)"
    r"|reject(?:ed)?|dismiss(?:ed)?|den(?:y|ied)|declined?|veto(?:ed)?)"
    r"(?: (?:it|this|that)(?: one)?)?(?: proposal| wish| number)?(?: ?#?(?P<number>[0-9]{1,9}))?"
    r"(?P<reason>(?:\s*[^\w\s].*| please| thanks| lol| (?:because|too|sorry) .*)?)",
    regex.I | regex.S,
)
_HEDGE = regex.compile(r"\?|\b(?:if|unless|when|once|maybe|but|or|jk|kidding|later)\b|\d", regex.I)
_QUOTATION = regex.compile(r"\s*[\"“‘'«>]")


def guesses(text: str) -> list[Guess]:
    """What a post may mean for WAR, the likeliest first.

    `WarStatus` and `CheckWar` have no `game_id` yet, and `Decide` may have no `number`: those
    come from the post that is answered.
    """
    text = regex.sub(r"(?i)^(?:hey|hi|hello|yo)[\s,!]+", "", text.strip())
    if len(text) > _LONGEST or _QUOTATION.match(text):
        return []
    if prefixed := regex.fullmatch(_PREFIXED, text, regex.I):
        return [read_ask(prefixed["text"].strip())]
    return [*_commands(text), *_decisions(text)] or _asks(text)


def changes_rules(command: Command) -> bool:
    is_wish = isinstance(command, war.Propose) and command.changes is None
    return isinstance(command, war.Ask) and not is_wish


def _commands(text: str) -> list[Guess]:
    tidied = tidy(text)
    if command := _ANYWHERE.read(tidied):
        return [Guess(command)]
    if command := _ABOUT_THE_GAME.read(tidied):
        return [Guess(command, under=_GAME)]
    if command := _ABOUT_THE_RULES.read(tidied):
        return [Guess(command, under=_ANY)]
    is_refusal = regex.match(r"(?i)(?:no|nah)\b", tidied)
    if not is_refusal and (command := _AT_THE_TABLE.read(tidied)):
        return [Guess(command, not _is_doubtful(text), _GAME)]
    return []


def _decisions(text: str) -> list[Guess]:
    if (found := _DECISION.fullmatch(text)) is None:
        return []
    command = war.Decide(number_in(found), is_approved=bool(found["yes"]))
    is_named = regex.search(r"(?i)approve|reject|dismiss", text[: found.start("reason")])
    is_hedged = _HEDGE.search(found["reason"]) or _DOUBT.search(text)
    # An approval changes the rules, so more than a thank-you beside it is asked about.
    has_a_rider = command.is_approved and (
        not is_request(text) or regex.match(r"(?i)\W*(?:no|nah)\b", text)
    )
    is_sure = bool(is_named) and not is_hedged and not has_a_rider
    return [Guess(command, is_sure, frozenset() if is_named and command.number else _PROPOSALS)]


def _asks(text: str) -> list[Guess]:
    """With no "war —" before it, nothing is the plain command, so changes are asked first."""
    heard, is_of_war = hear(text), bool(_OF_WAR.search(normalised(text)))
    if changes := read_changes(text) or heard.changes:
        asked = Guess(war.Propose(text, changes), is_sure=False)
        # Under the list of rules, a rule and nothing else is an answer to that list.
        is_answer = read_changes(text) and not _is_doubtful(text)
        return [asked, Guess(asked.command, under=_RULE_LIST)] if is_answer else [asked]
    if going_back := _going_back(text):
        return [
            Guess(going_back, False, frozenset() if _OF_RULES.search(normalised(text)) else _ANY)
        ]
    under = frozenset() if is_of_war or heard.names_a_rule else _ANY
    if (heard.wants_more and (heard.is_request or heard.names_a_rule)) or (
        is_of_war and is_wish(text)
    ):
        return [Guess(war.Propose(text, None), is_sure=False, under=under)]
    return [Guess(war.ShowRules(), under=under)] if heard.is_question else []
