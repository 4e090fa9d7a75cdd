"""What a post that is no plain command may mean for a tournament."""

from dataclasses import replace

import regex

from bot.model import tournaments as model
from bot.model.talk import Guess, Subject
from bot.parsing.event_names import named, without_name
from bot.parsing.patterns import number_in, tidy
from bot.parsing.times import is_a_time, read_shift
from bot.parsing.tournament_options import read_options

_LONGEST = 400
_UNDER_A_TOURNAMENT = frozenset({Subject.TOURNAMENT})


def _pattern(words: str) -> regex.Pattern[str]:
    return regex.compile(words, regex.IGNORECASE)


_EVENT = r"(?:tournament|tourney|tourny|tourn|competition|comp|championship)"
_THE_EVENT = (
    rf"(?:(?:the|this|that|my|our|your|next|\w+'s) )*(?:daisy |(?:seven|7)[ -]?up )?"
    rf"(?P<event>{_EVENT}|bracket|event|arena|swiss)"
    r"(?: #?(?P<number>[0-9]{1,9}+)(?! ?[ap]m| (?:min|hour|hr|day|week)))?"
)
_IT = rf"(?:{_THE_EVENT}|it|this(?: one)?|that(?: one)?)"
_CHATTER = (
    r"(?:hey|hi|hello|yo|ok(?:ay)?|oh+|ooh+|yes+|yeah|yep|yup|yay|sure|so|well|and|also|alright"
    r"|actually|cool|great|nice|awesome|sweet|lol|haha|sorry|sadly|unfortunately|ugh|hell|heck"
    r"|bot|all|everyone|folks|guys|too|as well|then|again|just|definitely|totally|absolutely)"
)
_I_AM = r"(?:i'?m|i am)"
_I_WANT = r"(?:i (?:want to|wanna|would (?:like|love) to)|i'?d (?:like|love) to|i'?ll|i will)"
_WOULD_YOU = r"(?:(?:can|could|would|will) (?:you|u)|i(?: want|'?d like| need) you to)"
_MAY_I = r"(?:(?:can|could|may) i(?: still)?|let me)"
_LET_US = (
    rf"(?:{_WOULD_YOU}|{_I_WANT}|{_MAY_I}|let'?s|let us|(?:can|could) we|time to"
    r"|we(?: want to|'?d like to))"
)

_QUOTATION = _pattern(r"[\"“„«`].*[\"”“»`]|(?<!\w)['‘].+['’](?!\w)|^\s*>")
_HEDGE = _pattern(
    r"\b(?:if|unless|whether|maybe|might|perhaps|probably|depends|depending|provided|assuming"
    r"|as long as|in case|otherwise|or|wish|said|says|told|jk|kidding|joking|nvm|never ?mind)\b"
)
_NEGATION = _pattern(
    r"\b(?:not|no|nope|nah|never|cannot|but|\w+n'?t(?<='t|cant|dont|wont))\b(?! wait| miss)"
)
_CLAUSE = _pattern(r"(?:[^,;!?.…\n—–\p{Extended_Pictographic}]|\.(?=\w))+[!?]*")
_REQUEST = _pattern(rf"(?:{_CHATTER} )*(?:{_WOULD_YOU}|{_MAY_I}|room|got|any|is there)\b")


def _clause(words: str) -> regex.Pattern[str]:
    return _pattern(
        rf"(?:{_CHATTER} )*(?:{_WOULD_YOU} )?(?:{words})(?: (?:{_CHATTER}|now|for sure))*"
    )


_FOR_IT = rf"(?: (?:for|to|in|into|on|with) {_IT}| for \w+day| for tonight| for tomorrow)?"
_JOINS = _clause(
    rf"(?:{_I_AM} (?:so |totally |definitely |all )?in|(?:count|pencil) me in|sign me (?:up|in)"
    rf"|put me (?:down|on the list)|(?:{_I_WANT} |{_MAY_I} )?(?:sign[ -]?up|register)"
    rf"|{_I_AM} (?:joining|signing up)|(?:enter|register) me){_FOR_IT}"
    rf"|(?:{_I_WANT} |{_MAY_I} )?(?:join|enter|play in|take part in|be in) {_THE_EVENT}"
    rf"|(?:add|put|deal) me (?:to|in|into) {_THE_EVENT}"
    rf"|{_I_AM} (?:joining|entering) {_THE_EVENT}"
)
_AGREES = _clause(
    rf"(?:me|same(?: here)?|ditto|\+ ?1|in|i want in|joining|signing up|(?:add|include) me"
    rf"|(?:deal|put|let) me in|{_I_AM} (?:down|game|up|keen|playing)|i'?ll be there"
    rf"|(?:{_I_WANT} |{_MAY_I} |(?:would )?love to )?"
    rf"(?:join(?: in| it| this(?: one)?| you)?|take part|enter|participate)"
    rf"|(?:{_I_WANT}|{_MAY_I}) (?:play|come|be in)|save me a (?:spot|seat|place)"
    rf"|(?:(?:is there|got|any) )?(?:room|space) for (?:one more|me|another)){_FOR_IT}"
)
_CHECKS_IN = _clause(
    rf"(?:(?:{_I_AM} )?check(?:ing|ed)[ -]?in|check me in|(?:{_I_WANT} |{_MAY_I} )?check[ -]?in"
    rf"|(?:{_I_AM} )?present(?: and (?:correct|accounted for|ready))?){_FOR_IT}"
    rf"|(?:{_I_AM} )?here for {_THE_EVENT}"
)
_IS_HERE = _clause(
    rf"(?:{_I_AM} )?(?:right |still )?here(?: and ready(?: to \w+)?)?|here i am|(?:i )?made it"
    r"|reporting (?:in|for duty)"
)
_OUT_OF_IT = rf"(?: (?:of|from|for) (?:{_IT}|the list))?"
_I_MUST = rf"(?:{_I_WANT}|{_MAY_I}|(?:i |i'?ll |i'?m going to )?(?:have|need|got) to|(?:i )?gotta)"
_LEAVES = _clause(
    rf"(?:(?:drop|remove|withdraw|unregister|scratch) me|(?:count|take|pull) me out"
    rf"|take (?:me|my name) off(?: the list)?|(?:{_I_AM} )?(?:(?:dropp|pull)ing out|withdrawing)"
    rf"|(?:{_I_MUST} )?(?:(?:drop|pull|back|bow) out|withdraw)){_OUT_OF_IT}"
    rf"|(?:(?:{_I_MUST} )?(?:leave|quit)|{_I_AM} (?:leaving|out of)) {_THE_EVENT}"
    r"|cancel my (?:sign[ -]?up|entry|spot|place|registration)"
)
_CANNOT_COME = _clause(
    r"(?:i )?(?:can'?t|cannot|can no longer|won'?t(?: be able to)?) "
    rf"(?:make (?:it(?: to {_THE_EVENT})?|{_THE_EVENT})|come|play|be there|attend)"
    r"(?: (?:any ?more|after all|tonight|today|tomorrow|this (?:time|week)|(?:on )?\w+day))*"
    rf"|{_I_AM} out|{_I_MUST} (?:leave|drop|bail|cancel)"
)
_IS_ABOUT_COMING = _pattern(r"\b(?:make it|come|be there|attend)\b")
_SHOWS_BRACKET = _clause(
    r"(?:(?:show(?: me| us)?|post|where'?s|where is|how'?s|what'?s"
    r"|(?:what|where|how) are"
    r"|(?:can|could) i see|let'?s see) )?"
    r"(?:the )?(?:current )?(?P<event>bracket|standings|draw(?<=the draw))"
    r"(?: look(?:ing)?(?: like)?)?"
    rf"|who(?:'?s| is| has| have)?(?: all)? (?:signed up|joined|entered|checked in){_FOR_IT}"
    rf"|who(?:'?s| is) (?:in|playing in|winning) {_THE_EVENT}"
    r"|what(?:'?s| is) this|how does (?:this|it) work"
    r"|who(?:'?s| is)(?: all)? (?:playing|winning)|(?:the )?(?:entrants|players|player list)"
    r"|how many (?:players|people|entrants|have (?:joined|signed up))(?: are (?:in|there))?"
    r"(?: so far)?"
    # What is shown ends by saying how to join.
    rf"|(?:how|where) (?:(?:do|can|would) (?:i|we|you)|to) (?:join|enter|sign[ -]?up|register)"
    rf"(?: (?:for |in )?{_IT})?"
)
_LISTS = _clause(
    rf"(?:when(?:'?s| is| does)|what time(?:'?s| is| does)) {_THE_EVENT}(?: start| begin)?"
    rf"|(?:(?:are|is) there (?:an? |any )?|any |(?:list|show(?: me)?)(?: the| all)? |what |which )?"
    rf"(?:upcoming |next )?{_EVENT}s?(?: are| are there)?"
    r"(?: (?:on|coming up|planned|scheduled|soon|running|happening|going on|this week))*"
)
_ASKS = _pattern(r"when|what|which|are|is|any|list|show|upcoming")
_MANAGES: dict[type[model.TournamentCommand], regex.Pattern[str]] = {
    kind: _clause(rf"(?:{_LET_US} )?(?:{words})")
    for kind, words in {
        model.EndTournament: rf"(?:end|cancel|stop|delete|scrap|call off) {_THE_EVENT}",
        model.StartTournament: rf"(?:start|begin|kick off) {_THE_EVENT}(?: early)?",
        model.SkipTournament: rf"skip (?:{_THE_EVENT}(?: this week)?|this week|the next one)"
        rf"|(?:{_THE_EVENT} (?:skip|cancel)|cancel(?: {_THE_EVENT})?) this (?:week|time)",
    }.items()
}

_OPENING = rf"(?:{_CHATTER} )*(?:{_LET_US} )?"
_CREATES = _pattern(
    rf"{_OPENING}(?:(?P<verb>set ?up|create|make|start|schedule|organi[sz]e|host|run|hold|plan|have"
    r"|do|arrange|open|put on|book)(?: us| me)? |(?P<offer>how about|what about) )?"
    rf"(?P<article>(?:an?|another|new) )*(?P<before>(?:\S+ ){{0,10}}?)"
    rf"(?:{_EVENT}s?|(?P<format>arena|swiss)(?!.* {_EVENT}))(?P<after>(?: .*)?)"
)
_MOVE = r"(?:move|reschedule|change|push|bring|(?P<later>postpone|delay)|shift|switch)"
_MOVES = _pattern(
    rf"{_OPENING}(?:{_MOVE} {_IT}|{_THE_EVENT} {_MOVE}|(?P<later>postpone|delay)|(?P<to>make it))"
    r"(?P<later> back)?(?P<earlier> forward)?(?: (?P<to>to|until|for))? (?P<text>.+?)(?: instead)?"
)
_STARTS_AT = _pattern(
    rf"{_OPENING}(?:{_EVENT} start|start (?:the|this|my|our) {_EVENT})(?: at)? (?P<text>.+)"
)
_RENAMES = _pattern(
    rf"\W*(?:{_EVENT} rename|rename (?:(?:the|this|my|our) )?{_EVENT})"
    r"(?: #(?P<number>[0-9]{1,9}))?(?: (?:to|as))? ++[\"“]?(?P<name>[^\"“”\n]+)[\"”]?\s*"
)
_ASKS_TO_JOIN = _clause(rf"{_MAY_I} join|(?:is it|am i) too late to join")
_WANTS_HELP = _pattern(
    rf"how (?:do|does) (?:the |a )?{_EVENT}s? work"
    rf"|how (?:(?:do|can) i|to) (?:run|create|make|start|host|organi[sz]e|set up) an? {_EVENT}|"
    rf"{_EVENT} (?:{_MOVE}|start|skip|cancel|rename|delete|stop|set|drop|remove|kick)(?: .*)?"
    # Only the next date can be skipped, and that may well be this week's.
    rf"|(?:{_LET_US} )?(?:skip|cancel)(?: {_THE_EVENT})? next (?:week|time)"
)
_INVITATION = _pattern(
    rf"(?: (?:{_CHATTER}|for (?:us|me)|who'?s in|who is in|(?:anyone|all) welcome|come play"
    r"|anyone|here))+$"
)
_HAS_A_TIME = _pattern(r"[0-9]|\b(?:noon|midday|midnight|now|hours?|minutes?|o'?clock)\b")
_TELLS_WHEN = _pattern(r" (?:starts|begins|is|kicks)\b")
_NOT_NEW = _pattern(r"\b(?:the|this|that|my|our|your)\s*$|\b(?:the|that) (?:daisy|next) $")


def guesses(text: str) -> list[Guess]:
    """Read a post, with any mention of the bot taken out. The likeliest meaning comes first."""
    if len(text) <= _LONGEST and (split := without_name(text)):
        for guess in guesses(split[0]):
            if command := named(guess.command, split[1]):
                return [Guess(command, guess.is_sure, guess.under)]
    if len(text) <= _LONGEST and (renaming := _RENAMES.fullmatch(text)):
        options = model.Options(name=renaming["name"].strip())
        return [Guess(model.EditTournament(options, number=number_in(renaming)), is_sure=False)]
    if len(text) > _LONGEST or _QUOTATION.search(text) or _HEDGE.search(words := tidy(text)):
        return []
    if planned := _plans(words, is_question="?" in text):
        return [planned]
    clauses = [(tidy(each), "?" in each) for each in _CLAUSE.findall(text)]
    is_negated = bool(_NEGATION.search(words))
    found = [guess for clause in clauses for guess in _read_clause(*clause, is_negated)]
    kinds = {type(guess.command) for guess in found}
    if {model.Join, model.Leave} <= kinds:
        return []
    if not found and _WANTS_HELP.fullmatch(words):
        return [Guess(model.ListTournaments(wants_help=True))]
    return sorted(
        dict.fromkeys(found),
        key=lambda guess: (not guess.is_sure, guess.is_for_entrants, bool(guess.under)),
    )


def _read_clause(words: str, is_question: bool, is_negated: bool) -> list[Guess]:
    if _LISTS.fullmatch(words) and (is_question or _ASKS.match(words)) and not is_negated:
        return [Guess(model.ListTournaments())]
    if found := _SHOWS_BRACKET.fullmatch(words):
        return [_guess(model.ShowBracket, found, needs_context=True)]
    if _ASKS_TO_JOIN.fullmatch(words) and not is_negated:
        return [Guess(model.Join(), under=_UNDER_A_TOURNAMENT), Guess(model.Join(), is_sure=False)]
    if is_question and not _REQUEST.match(words):
        return []
    for pattern in (_LEAVES, _CANNOT_COME):
        if found := pattern.fullmatch(words):
            guess = _guess(model.Leave, found, pattern is _CANNOT_COME, is_sure=False)
            elsewhere = replace(guess, under=frozenset(), is_for_entrants=True)
            return [guess, elsewhere] if guess.under and _IS_ABOUT_COMING.search(words) else [guess]
    if is_negated:
        return []
    for kind, pattern in _MANAGES.items():
        if found := pattern.fullmatch(words):
            return [_guess(kind, found, is_sure=False)]
    for kind, anywhere, in_answer in (
        (model.Join, _JOINS, _AGREES),
        (model.CheckIn, _CHECKS_IN, _IS_HERE),
    ):
        if found := anywhere.fullmatch(words) or in_answer.fullmatch(words):
            return [_guess(kind, found, needs_context=found.re is in_answer)]
    return []


def _guess(
    kind: type[model.TournamentCommand],
    found: regex.Match[str],
    needs_context: bool = False,
    is_sure: bool = True,
) -> Guess:
    said = found.groupdict()
    under = _UNDER_A_TOURNAMENT if needs_context and not said.get("event") else frozenset()
    return Guess(kind(number=int(said.get("number") or 0) or None), is_sure, under)


def _plans(words: str, is_question: bool) -> Guess | None:
    """Read an ask for a new tournament, or for a new time."""
    words = _INVITATION.sub("", words)
    if found := _MOVES.fullmatch(words):
        when = found["text"]
        if way := "earlier" if found["earlier"] else found["later"] and "later":
            moved = f"{when.removeprefix('by ')} {way}"
            when = moved if read_shift(moved) else when
        if not (read_shift(when) or (found["to"] and is_a_time(when))):
            return None
        edit = model.EditTournament(model.Options(when), number=number_in(found))
        return Guess(edit, False, frozenset() if found["event"] else _UNDER_A_TOURNAMENT)
    if found := _STARTS_AT.fullmatch(words):
        is_timed = _HAS_A_TIME.search(when := found["text"]) and when.lower() != "now"
        edit = model.EditTournament(model.Options(when))
        return Guess(edit, is_sure=False) if is_timed and is_a_time(when) else None
    if not (found := _CREATES.fullmatch(words)) or _NOT_NEW.search(found["before"]):
        return None
    options = read_options(found["before"] + (found["format"] or "") + found["after"])
    is_asked_for = bool(found["verb"])
    if options is None or not (is_a_time(options.when) if options.when else is_asked_for):
        return None
    # "Tournament today!" is a remark, whereas a time of day makes it a plan.
    is_timed = bool(_HAS_A_TIME.search(options.when or ""))
    if not (is_timed or (found["article"] and (is_asked_for or found["offer"]))):
        return None
    if not (is_asked_for or found["article"]) and _TELLS_WHEN.match(found["after"]):
        return None
    is_sure = is_asked_for or not (is_question or found["offer"] or "instead" in words.lower())
    return Guess(model.CreateTournament(options), is_sure)
