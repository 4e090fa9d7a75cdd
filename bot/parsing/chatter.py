"""Whether the rest of a post is only friendly chatter around a move.

A bare "roll" is also advice, a quotation, a step in a story or a line of a song. Those cannot all
be listed, so it is what may follow a move that is listed. Anything else is asked about.
"""

from collections.abc import Collection

import regex

from bot.parsing.clauses import INTERJECTIONS, Clause, Mood, clauses, is_second_hand

_FRIENDLY = INTERJECTIONS | frozenset(
    "i im ill me my we us lets let it its that thats this these those them the a an and for to of "
    "on in up is be do go goes come cmon here there now again more one all no nah nope yes yeah "
    "yep yup sure so then too very much first enough plenty good great nice cool sweet perfect "
    "lovely happy phew whew wow whoa woo woohoo yikes eek oof argh gah damn dang heck screw sod "
    "yolo sorry sry oops gg gl glhf luck lucky wish fingers crossed pray hope kind big high money "
    "6 6s sixes 1s ones whammies dice die gods daisy daisychain dealer ref points pts done easy "
    "safe slow steady nothing boom bam final answer move turn choice decision morning evening "
    "back played got with love dear x xx roll rolls ride scary risky".split()
)
_HANDS_OVER = regex.compile(
    r"(?:(?:its |now )?(?:your (?:turn|go|move)|over to you|youre up|all yours|beat that|gg|gl"
    r"|good (?:luck|game)|well played|sorry|take that|catch me)(?: @?[\w.-]+)?)|thank you"
)
_ABOUT_ONESELF = regex.compile(
    r"(?:im|i am|ive|i (?:need|want|feel|can|cant|dont|have|got|like|know|believe|trust|fear|hate)"
    r"|feeling|gotta|got to|need|not (?!yet|now)|no \w+ing|\d+ (?:\w+ )?(?:is|isnt|aint|will))\b.*"
    r"|(?:because|cause|cuz|coz|bc|since|before|b4|while) .*"
)
_UNDECIDED = regex.compile(r"\b(?:think|decid\w+|sure|yet|idk|dunno|mean|commit\w+|torn)\b")
_TO_SOMEONE = regex.compile(r"@|\b(?:you|your|youre|youve|youll|everyone|folks|guys|kids)\b")
_ANOTHER_TIME = regex.compile(
    r"(?:next|last|every|after|tomorrow|yesterday|were|had|one day|(?:in|on|with|for|at) (?:a|an"
    r"|the|\d+))\b.*|.*\b(?:not|never|ever|dont|like|goes|going|went|reckons?|tip|trick|strategy)"
)
_HEADING = regex.compile(r"(?<=\w) ?:(?=\s)")


def follows_a_heading(text: str, index: int) -> bool:
    """Say whether a colon makes the clause at this index an example, a list or a quotation."""
    heading, *rest = _HEADING.split(text, maxsplit=1)
    before = clauses(heading) if rest else []
    return 0 < len(before) <= index and not _is_friendly(before[-1])


def is_only_chatter(text: str, said: list[Clause], moves: Collection[int]) -> bool:
    """`moves` are the indexes of the clauses that make the move."""
    first = min(moves)
    after = (each for index, each in enumerate(said) if index > first and index not in moves)
    return (
        not follows_a_heading(text, first)
        and all(map(_may_lead, said[:first]))
        and not (first and _is_frame(said[first - 1]))
        and all(map(_may_follow, after))
    )


def _is_friendly(clause: Clause) -> bool:
    is_known = set(clause.words.replace("thank you", "").split()) <= _FRIENDLY
    return is_known or _HANDS_OVER.fullmatch(clause.words) is not None


def _may_lead(clause: Clause) -> bool:
    if _is_friendly(clause):
        return True
    return not (is_second_hand(clause.words) or _TO_SOMEONE.search(clause.words))


def _is_frame(clause: Clause) -> bool:
    """Say whether the next clause is for someone else, for another time, or a question's answer."""
    if _is_friendly(clause):
        return False
    words = clause.gist.split()
    may_be_a_name = len([each for each in words if each not in _FRIENDLY]) == 1 and (
        words[-1] not in _FRIENDLY and not _ABOUT_ONESELF.fullmatch(clause.gist)
    )
    is_open = clause.mood is Mood.QUESTION and len(words) > 3
    return may_be_a_name or is_open or _ANOTHER_TIME.fullmatch(clause.gist) is not None


def _may_follow(clause: Clause) -> bool:
    if _is_friendly(clause):
        return clause.mood is not Mood.QUESTION
    is_settled = not (_UNDECIDED.search(clause.words) or _TO_SOMEONE.search(clause.words))
    return is_settled and _ABOUT_ONESELF.fullmatch(clause.gist) is not None
