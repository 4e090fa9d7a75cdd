"""Dice moves, as people put them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import regex

from bot.games.table import Move, Verb
from bot.model.commands import Play
from bot.model.talk import Guess
from bot.parsing.chatter import is_only_chatter
from bot.parsing.clauses import INTERJECTIONS, NEGATION, Clause, Mood, as_corrected, clauses

_N = r"(?P<points>[1-9][0-9]{0,2})"
_ROLL = r"(?:re ?)?(?:roll(?:ing?)?|rol|throw(?:ing)?|toss(?:ing)?)"
_BANK = r"bank(?:ing?)?"
_NO_HABIT = r"(?! (?!rolling|playing)\w+ing)"
_HALT = rf"(?:(?:hold|stay|stick|stand)(?:ing)?|stop(?:ping)?{_NO_HABIT})"
_GO = rf"(?:{_ROLL}|go(?:ing)?|push(?:ing)?|aim(?:ing)?|shoot(?:ing)?|try(?:ing)?|play|run|take)"
_REACH = r"(?: (?:i|you|we|it|im|ive|am|get|got|hits?|have|reach|make|to|at|least|total|is|on))*"
_MINE = r"(?:the|my|those|these|that|them|this|it|what i(?:ve)? (?:have|got))"

# The longest match wins, so that "roll to 20" is not a roll.
_MOVES = {
    Verb.ROLL_TO: (
        rf"(?:{_GO}|keep {_GO})(?: (?:it|me|on|up|again|for me))* (?:to|until|for|towards?|2)"
        rf"{_REACH} {_N}|(?:{_HALT}|{_BANK}|cash out)(?: (?:it|me))? at {_N}"
        rf"|(?:up to|to|until|target(?: is)?|make it|get me(?: to)?|get to|try"
        rf"|(?:lets|ill|i will) (?:do|say|try|go)|give me|go with)"
        rf"{_REACH} {_N}|{_N} or bust|roll ?(?:to)?(?P<points>[1-9][0-9])"
    ),
    Verb.ROLL_OUT: (
        rf"{_ROLL}(?: it| them)? out|{_GO} (?:it )?(?:all the way|for the win|to the end)"
        rf"|(?:keep )?{_GO} until i (?:win|bust)(?: or (?:i )?(?:win|bust|lose))?"
    ),
    Verb.ROLL: (
        rf"{_ROLL}(?: again)?|(?:keep|carry on|continue) (?:it |them )?(?:{_ROLL}|going|coming)"
        r"|hit me|(?:go|going) again|again|(?:one|1|once) more|another(?: one| go)?"
        r"|let (?:it|them) (?:ride|fly)|send it|press on|push (?:on|my luck)|continue"
    ),
    Verb.BANK: (
        rf"{_BANK}(?: {_MINE})?(?: {_N})?|{_HALT}(?: (?:with|on) (?:{_MINE}|(?:my )?{_N}))?"
        rf"|(?:cash(?:ing)?|cash me) (?:{_MINE} )?(?:out|in)"
        rf"|lock(?:ing)? (?:in(?: {_MINE})?(?: {_N})?|(?:{_MINE} )?(?:{_N} )?(?:points )?in)"
        rf"|(?:tak(?:e|ing)|keep(?:ing)?|sav(?:e|ing)|pocket(?:ing)?|secur(?:e|ing)) "
        rf"(?:(?:{_MINE} )?(?:{_N} )?(?:points|pts|money)|(?:the|my|those|that) {_N})"
        rf"|end(?:ing)? (?:my )?turn|pass(?:ing)? the (?:die|dice|turn)"
        rf"|(?:put|stick) (?:{_MINE}|{_N})(?: points)? in the bank"
    ),
    Verb.RESIGN: (
        r"resign(?:ing|ation)?|forfeit(?:ing)?|conced(?:e|ing)|surrender(?:ing)?|giv(?:e|ing) up"
        rf"|quit(?:ting)?{_NO_HABIT}|throw(?:ing)? in the towel|white flag|tap(?:ping)? out|ff"
        r"|yield|i fold|(?:end|stop|abandon) (?:the |this )?(?:game|match)|you win|im out"
        r"|^exit$"
    ),
}
_PERHAPS = {
    Verb.ROLL_OUT: r"win or bust|all or nothing|all the way",
    Verb.ROLL: (
        r"r|hit|go|more|spin|shake|dice|risk(?:ing)? it"
        r"|(?:feeling|feel) lucky|yolo|chuck|yeet|run it|onwards?|push(?:ing)? it|try again"
    ),
    Verb.BANK: (
        r"b|keep|banked|(?:thats )?enough|done|pass|collect"
        r"|deposit(?:ing)?|give me my points|thats me|cash|im good"
        r"|(?:play(?:ing)? it )?safe|chicken(?:ing)? out|in the bank|call it|walk away|thatll do"
        rf"|(?:tak(?:e|ing)|keep(?:ing)?|sav(?:e|ing)|pocket(?:ing)?|secur(?:e|ing))"
        rf" (?:{_MINE}|{_N})"
    ),
}
_PATTERNS = [
    (verb, regex.compile(rf"(?<![\w@.])(?:{words})\b"), table is _MOVES)
    for table in (_MOVES, _PERHAPS)
    for verb, words in table.items()
]

_BEFORE = INTERJECTIONS | set(
    "i im ill will am going to want lets let me us time gotta got have need think guess reckon "
    "give do it go ahead yes yeah yep yup sure nah nope no screw heck cmon come on choose best "
    "better still one more last another and play safe be brave smart".split()
)
_AFTER = INTERJECTIONS | set(
    "it them that those this these again the dice die bones one more time once for me my points "
    "pts turn round here there away all first already i guess think you ahead lets go roll and "
    "bank pass end stop yolo".split()
)
_INTENT = regex.compile(r"\b(?:ill|i will|lets|im|i am|going to|let me|time to)(?: just)? $")
_OWN = regex.compile(r"\b(?:i|ill|im)\b")
_NOT_A_VERB = regex.compile(
    r"(?<!\w)(?:nice|good|great|bad|lucky|unlucky|terrible|awful|best|worst|big|huge|brutal|rough|"
    r"that|sausage|spring|egg|cinnamon|bread|drum|eye|loo|power|last|barrel|piggy|food|river|"
    r"what a|on a|your|his|her|their|my|every|first|the|a|you|youre|youll|he|she|hes|shes|they|"
    r"people|who|how i|how to|how we|rock|was|were|been|keeps|love|stop|no|@\S+|\w+s(?<!lets|yes"
    r"|guess|oops|perhaps|thanks|points|nerves))(?: (?:to|just|can|keep|going to|will))? $"
)
_ASKS_FOR_ONE = regex.compile(r"\b(?:give me|do|have|take|want|need|time for|go for) an? $")
_OTHER_SENSE = regex.compile(
    r" (?:on(?! )|on (?:it|that|a)|up|with|call|my (?:eyes|beer)|is|was|were|has|means?|works?|"
    r"to (?:think|decide)|account|holiday|tuned|of|over|off|shade|tagging|mentioning|pinging"
    r"|that thought|a [1-6]|mins?|minutes?|secs?|seconds|"
    r"[1-6]s|ones|or)\b"
)
_A_TARGET = regex.compile(rf"(?:^(?:up )?to|\b(?:play|make it|target))(?: it| is| up| to)* {_N}")
_A_NUMBER = regex.compile(rf"(?:.* say )?{_N}(?: points| it is| for me| this (?:time|turn))?")
_POLITE = regex.compile(r"^(?:can|could|will|may) (?:you(?! resign)|i) (?!still|even)")
_RESTATED = [
    (regex.compile(words, regex.IGNORECASE), plainly)
    for words, plainly in {
        r"\b(?:when|once|as soon as|after) (?:i|you|it|we)(?:['’]?(?:m|ve))? "
        r"(?:(?:get|got|hit|reach|have|am|at|to|least)s? )+(?=[1-9][0-9]|[7-9])": "at ",
        # "20, then bank" is an order, whereas "20! Bank" reads the score.
        r"^\W*([0-9]{1,3})\W+(?:(?:and|then|i|i['’]?ll) )+(?:bank|stop|hold)": r"roll to \1",
        r"\bquit(?:ting)? while": "stop while",
        r"\bdon['’]?t stop (?=u?n?till?\b)": "roll ",
        r"\bno (?:1|one|daisie|whammie)s\b": ",",
    }.items()
]
_LONGEST_CLAUSE = 300
"""A whole Bluesky post. Each verb is weighed against its whole clause, which is quadratic."""
_ORDERS = (Verb.ROLL_TO, Verb.ROLL_OUT)
_KEYWORDS = ("roll", "bank", "resign", "forfeit")
_ONE_SLIP_FROM = {each: regex.compile(f"(?:{each}){{e<=1}}") for each in _KEYWORDS}
_NO_SLIP = frozenset("back rank tank band bang blank banks poll doll troll rolls design".split())
_EMOJI = {"🎲": Verb.ROLL, "🏦": Verb.BANK, "💰": Verb.BANK, "🏳": Verb.RESIGN}


class _Hit(NamedTuple):
    move: Move
    is_sure: bool
    is_clear: bool = True
    """Whether its words are a move's own, and not just a mood such as "feeling lucky"."""
    is_own: bool = False
    """Whether it says who moves, as "I'll bank" and "banking" do, and so can be no advice."""


def guesses(text: str, is_overheard: bool = False) -> list[Guess]:
    """Return the one move that a post makes, if it makes one. Resigning is never sure."""
    if is_overheard and not regex.search("roll|bank", text, regex.IGNORECASE):
        return []  # Said to a person, "keep going" and "20" are talk.
    if (corrected := as_corrected(text)) != text:
        # "15, not 20" may as well dispute the score.
        return [replace(each, is_sure=False) for each in _guesses(corrected)]
    found = _guesses(text)
    if not (found and found[0].is_sure) and (retyped := _retyped(text)) != text:
        return [replace(each, is_sure=False) for each in _guesses(retyped)] or found
    return found


def _retyped(text: str) -> str:
    """Mend one slip of the thumb in each of the words that make a move."""

    def mended(found: regex.Match[str]) -> str:
        word = found[0].lower()
        near = (
            each
            for each, one_slip in _ONE_SLIP_FROM.items()
            if sorted(word) == sorted(each) or one_slip.fullmatch(word)
        )
        return found[0] if word in _NO_SLIP or word in _KEYWORDS else next(near, found[0])

    text = regex.sub(r"(?<![\w@.'’])[A-Za-z]{3,8}(?![\w'’])", mended, text)
    return regex.sub(r"(?i)(?<=\broll )(?:otu|uot|oit|put|our|ot|ou)\W*$", "out", text)


def _guesses(text: str) -> list[Guess]:
    for pattern, plainly in _RESTATED:
        text = pattern.sub(plainly, text)
    said = clauses(text)
    by_clause = {
        index: hits
        for index, each in enumerate(said)
        if len(each.words) <= _LONGEST_CLAUSE and (hits := list(_hits(each)))
    }
    if _is_a_list(by_clause.values()):
        return []
    hits = [hit for each in by_clause.values() for hit in each]
    if not hits:
        hits = _numbers(said) or _pictured(text, said)
    if orders := [hit for hit in hits if hit.move.verb in _ORDERS and hit.is_clear]:
        hits = orders  # "Keep rolling, and stop at 20" is one move.
    hits = (
        [hit for hit in hits if hit.is_sure]
        or [hit for hit in hits if hit.is_clear]
        or [hit for hit in hits if hit.move.verb in _ORDERS]
        or hits
    )
    if not hits:
        return []
    moves = {(hit.move.verb, hit.move.verb is Verb.ROLL_TO and hit.move.points) for hit in hits}
    move = hits[-1].move
    is_sure = hits[-1].is_sure and len(moves) == 1 and move.verb is not Verb.RESIGN
    if is_sure and by_clause and not any(hit.is_own for hit in hits):
        # A mood such as "feeling lucky" is part of the move, and "roll your boat" is not.
        moving = [
            index
            for index, each in by_clause.items()
            if any(hit.is_sure or not hit.is_clear for hit in each)
        ]
        is_sure = is_only_chatter(text, said, moving)
    may_name_target = any(_A_TARGET.search(each.gist) for each in said)
    found = [Guess(Play(move), is_sure, may_name_target=may_name_target)]
    if move.verb is Verb.BANK and move.points:
        found.append(Guess(Play(Move(Verb.ROLL_TO, move.points)), is_sure=False))
    return found


def _is_a_list(clause_hits: Iterable[list[_Hit]]) -> bool:
    """Tell "roll, bank, roll, bust" from a move with its reason."""
    verbs = [each[0].move.verb for each in clause_hits if each[0].is_sure and not each[0].is_own]
    return len(verbs) > 2 and len(set(verbs)) > 1


def _hits(clause: Clause) -> Iterator[_Hit]:
    words, is_meant = clause.words, clause.mood is Mood.MEANT
    if clause.mood is Mood.QUESTION and _POLITE.match(clause.gist):
        words = _POLITE.sub("", clause.gist)
    elif not clause.is_stated:
        return
    found = [(m, verb, is_clear) for verb, p, is_clear in _PATTERNS for m in p.finditer(words)]
    taken: set[int] = set()
    for match, verb, is_clear in sorted(found, key=lambda each: (not each[2], -len(each[0][0]))):
        if taken & (span := set(range(*match.span()))):
            continue
        taken |= span
        before, after = words[: match.start()], words[match.end() :]
        if _is_talk(before, after):
            continue
        is_led = set(before.split()) <= _BEFORE
        is_followed = set(after.split()) <= _AFTER
        is_intended = _INTENT.search(before) or _ASKS_FOR_ONE.search(before)
        is_alone = bool((is_led or is_intended) and is_followed)
        if is_clear or is_alone or (len(match[0]) > 4 and (is_led or is_intended or is_followed)):
            points = int(match.groupdict().get("points") or 0)
            is_plain_verb = not regex.fullmatch(_HALT, match[0]) or not after.startswith(" it")
            is_sure = is_meant and is_clear and is_alone and is_plain_verb
            is_own = bool(_OWN.search(before) or regex.match(r"\w+ing\b", match[0]))
            is_sure = is_sure and not NEGATION.search(before)
            yield _Hit(Move(verb, points), is_sure, is_clear, is_own)


def _is_talk(before: str, after: str) -> bool:
    nearest = " ".join(before.split()[-4:])
    is_denied = NEGATION.search(nearest) and not nearest.endswith((" it", " that", " ill", " im"))
    is_noun = _NOT_A_VERB.search(f"{nearest} ") and not _ASKS_FOR_ONE.search(before)
    return bool(is_denied or is_noun or _OTHER_SENSE.match(after) or before.endswith("or "))


def _numbers(said: list[Clause]) -> list[_Hit]:
    """A number alone says how far to roll. Among other talk it may be the score."""
    is_alone = sum(bool(clause.gist) for clause in said) == 1
    return [
        _Hit(Move(Verb.ROLL_TO, int(found["points"])), is_alone and clause.mood is Mood.MEANT)
        for clause in said
        if clause.mood is not Mood.IDLE and (found := _A_NUMBER.fullmatch(clause.gist))
    ]


def _pictured(text: str, said: list[Clause]) -> list[_Hit]:
    if not all(clause.is_stated and not NEGATION.search(clause.words) for clause in said):
        return []
    is_sure = "?" not in text and not any(clause.gist for clause in said)
    return [_Hit(Move(verb), is_sure) for emoji, verb in _EMOJI.items() if emoji in text]
