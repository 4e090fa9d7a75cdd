"""Yes, no, and the other short things that people say back."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import regex

from bot.games.strategy import Level
from bot.model import commands
from bot.model.commands import Command
from bot.model.stats import ShowLeaderboard, ShowStats
from bot.model.talk import Guess, Reply, Subject
from bot.model.tournaments import ListTournaments
from bot.parsing.challenges import LEVEL_WORDS
from bot.parsing.chatter import follows_a_heading
from bot.parsing.clauses import NEGATION, Clause, Mood, is_second_hand


def _phrases(words: str) -> regex.Pattern[str]:
    return regex.compile(rf"(?<![\w@.])(?:{words})\b")


_YES = _phrases(
    r"y|ye|yes|yea|yeah|yeh|yah|yep|yup|yas|aye|sure(?: thing)?|ok|okay|okey|k|kk|alright|aight"
    r"|fine|of course|ofc|absolutely|definitely|certainly|correct|indeed|exactly|confirm(?:ed)?"
    r"|affirmative|do it|go (?:ahead|on|for it)|please do|thats right|sounds (?:good|great|fun)"
    r"|(?:hell|heck) (?:yes|yeah)|for sure|i do|i did|im sure|i am"
)
_NO = _phrases(
    r"n|(?<!oh )no|nah|naw|nope|nay|negative|no way|never ?mind|nvm|cancel(?: that)?|dont|do not"
    r"|(?:absolutely|definitely|of course|id rather|i will) not|not (?:really|now|yet|that)"
)
_ACCEPT = _phrases(
    r"accept(?:ed|ing)?|acc?ept|accpet|youre on|you are on|it(?:s| is)(?: so)? on|game on"
    r"|bring it(?: on)?|bet"
    r"|deal(?: me in)?|(?:im|i am) (?:so )?(?:in|down|game|up for (?:it|that|this)|ready)"
    r"|count me in|lets (?:go+|do (?:it|this)|play|roll|dance|rumble|get it|have it)|lfg"
    r"|i want to|gladly"
    r"|with pleasure|happy to|ill (?:play|bite|take (?:it|you on|that|the seat))|ready|en garde"
    r"|(?:im )?good to go"
    r"|say less|youre going down|prepare to lose|sign me up|you bet|down|me|in"
)
_DECLINE = _phrases(
    r"declin(?:e|ed|ing)|declien|(?:have to|must|will|ill) say no"
    r"|(?:hard )?pass|no thanks?|not (?:today|now|right now|tonight|this time"
    r"|interested|for me|in the mood|up for (?:it|this|that)|feeling it|my thing|playing)"
    r"|not really|no time"
    r"|(?:im|count me) out|im good(?! to go)|cant(?! wait)(?: play)?|too busy"
    r"|sit(?:ting)? this(?: one)? out"
    r"|rain ?check|skip|refuse|reject(?:ed)?|dont want to(?: play)?|i will not|no can do"
)
_NO_FOR_NOW = _phrases(r"(?:another|some other|next) (?:time|day)|rain ?check|^(?:nope|nah|naw)")
_PUTS_OFF = _phrases(
    r"maybe|perhaps|later|might|not sure|idk|dunno|think about|let me (?:think|see|check)|well see"
    r"|depends|hold on|hang on|one sec|wait|first|tomorrow|not yet"
)
# Other terms, or another time.
_BARGAINS = _phrases(
    r"to 100|(?!100\b|1v1)[0-9]\w*|seven ?up|instead|shorter|longer|daisy tho(?:ugh)?"
    r"|(?:but|rather|prefer) (?:\w+ ){0,3}daisy|after (?!all\b|you\b)\w+|tonight|weekend"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|this (?:afternoon|evening)|at (?:noon|lunch)"
    r"|(?:in a|gimme a|give me a) (?:bit|sec|second|while|moment)|min(?:ute)?s?|hours?"
)
_AROUND = frozenset(
    "i im ill will to have going think it its this that the a your you challenge one game match "
    "so very much for on play do sorry though tho time thing good offer invite hereby must "
    "respectfully politely happily gotta asking".split()
)
_PINGING = (
    r"(?:tag|mention|ping|messag|notify|bother|spam|bug|challeng|repl(?:y|ie)|contact|invit"
    r"|pester|send|dm|talk)\w*"
)
_MUTE = _phrases(
    rf"(?:stop|quit|dont|(?:do|you|please) not|never|no more|enough with|cut out)"
    rf"(?!(?: ever)? (?:stop|quit))(?: \w+)?(?: the| these)? {_PINGING}"
    rf"(?= ?$| (?:to |at )?(?:me|my)| again| anymore| please| from)|dont (?:at )?me|stop @ing"
    r"|stop (?:with (?:the|these) notif\w+|letting \w+ (?:challenge|tag) me)"
    rf"|(?:dont|do not) want (?:to be |to get |these |any |your |any more |more )+(?:{_PINGING}"
    r"|notif\w+)|leave me (?:alone|be|out of)|go away|unsubscribe|opt(?:ing)?(?: me)? out|untag me"
    r"|(?:remove|take) me (?:from|off)|(?:out of|stop|off) (?:my|the|these) (?:mentions|notif\w+)"
    r"|no more notif\w+|(?:fuck|piss|buzz|bugger) off|mute (?:me|this|yourself)|shut up"
)
# What comes before "stop tagging me" when it is for someone else to do, or is asked about.
_NOT_FOR_US = regex.compile(r"^@|\bwhy (?:did|have|has)\b")
_NOT_AN_ORDER = regex.compile(r"@|\b(?:what|how|does|did|should i|he|she|they)\b")
_REMATCH = _phrases(
    r"re ?match|play again|(?:go|going) again|again|run it back|another(?: one| game| round| go)?"
    r"|(?:one|1) more(?: game| round| time)?|best of 3|revenge|double or nothing"
)
_LEVEL = "|".join(f"(?P<{level}>{words})" for level, words in LEVEL_WORDS.items())
_ON_OTHER_TERMS = regex.compile(
    rf"(?P<lead>(?:\w+ ){{0,4}}?){_REMATCH.pattern}"
    r"(?: (?:but|and|on|at|this time|please|mode|level|first|up|wins|points|make it"
    rf"|{_LEVEL}|to (?P<target>[0-9]{{1,9}})|(?P<target>[0-9]{{2,9}})"
    r"|(?P<vague>harder|tougher|easier|longer|shorter)|max))+"
)
_WANTS = _AROUND | set("want lets can could we how about give me demand need up fancy gg".split())
_READY = _phrases(r"(?:im |i am )?(?:ready|here|present|all set|good to go)|lets (?:go|play)")
_BEGIN = _phrases(r"(?:lets )?(?:start|begin)")

_ASKED_FOR: list[tuple[regex.Pattern[str], Command]] = [
    (_phrases(words), command)
    for words, command in {
        r"wh(?:at|ats)(?: is)? the score|(?:whose|whos) (?:turn|go|move)|is it my (?:turn|go)"
        r"|whos winning|show(?: me)? the (?:board|score)|where (?:are|were) we"
        r"|where(?:s| is| are| did) (?:my|our) (?:games?|match(?:es)?|board)": (
            commands.ShowStatus()
        ),
        r"(?:show|see|are|is|whats)(?: me)? my (?:stats|rating|record)": ShowStats(),
        r"(?:show|see|whats|on)(?: me)? the (?:leader ?board|rankings)": ShowLeaderboard(),
        r"(?:can|could|would|will) you (?:please )?(?:share|post) "
        r"(?:it|this|that|the result|my win)(?= ?$| please| on| to)": commands.Share(),
        r"(?:was|is) (?:this|that|it)(?: \w+)? (?:fair|rigged|legit)|prove it": commands.Check(
            None
        ),
    }.items()
]
_FORGET = _phrases(r"forget (?:about )?me|(?:delete|erase|remove|wipe) (?:all )?(?:of )?my data")
_UNMUTE = _phrases(r"unmute(?: me)?|you can (?:tag|mention|ping) me")
_WITHDRAW = _phrases(r"never ?mind|nvm|(?:cancel|withdraw)(?: \w+)?(?: challenge| game)?")
_WHEN = _phrases(r"(?:when|what time)(?:s| is| does| do) (?:it|this|that|we|the \w+)")
_THUMBS = {"👍": True, "✅": True, "👌": True, "🤝": True, "👎": False, "❌": False}


def guesses(text: str, said: list[Clause]) -> list[Guess]:
    """Return every reading, most pressing first. The moment decides between them."""
    stated = [clause for clause in said if clause.is_stated]
    unhedged = [clause for clause in said if clause.mood is not Mood.IDLE]
    found: list[Guess] = []
    if mutes := list(_mutes(text, said)):
        return [Guess(commands.Mute(is_on=True), is_sure=any(mutes))]
    if _is_asked(_FORGET, unhedged):
        return [Guess(commands.Forget(), is_sure=False)]
    if (is_yes := _yes_or_no(text, said)) is not None:
        found.append(Guess(Reply(is_yes)))
    # "Sure, to 30" is no yes to the challenge as it stands.
    is_bargaining = any(_BARGAINS.search(clause.words) for clause in said)
    found += [
        replace(each, is_sure=False) if is_bargaining else each
        for each in _to_a_challenge(said, is_yes)
    ]
    if _holds(_READY, stated):
        found.append(Guess(commands.Ready(), not is_bargaining))
    elif is_yes or _holds(_BEGIN, stated):
        found.append(Guess(commands.Ready(), not is_bargaining, frozenset({Subject.MATCH})))
    if changed := _rematch_on_other_terms(said):
        found.append(changed)
    elif _holds(_REMATCH, unhedged, _WANTS):
        found.append(Guess(commands.Rematch()))
    elif _is_asked(_phrases("re ?match"), unhedged):
        found.append(Guess(commands.Rematch(), is_sure=False))
    if _holds(_WITHDRAW, stated):
        found.append(Guess(commands.Decline(is_withdrawal=True), is_sure=False))
    if _is_asked(_WHEN, said):
        found.append(Guess(ListTournaments(), under=frozenset({Subject.TOURNAMENT})))
    if _is_asked(_UNMUTE, stated):
        found.append(Guess(commands.Mute(is_on=False), is_sure=False))
    return found + [Guess(command) for words, command in _ASKED_FOR if _is_asked(words, unhedged)]


def _rematch_on_other_terms(said: list[Clause]) -> Guess | None:
    whole = " ".join(clause.words for clause in said)
    found = _ON_OTHER_TERMS.fullmatch(whole)
    if found is None or not set(_YES.sub(" ", found["lead"]).split()) <= _WANTS:
        return None
    levels = [each for each in Level if found[each.value]]
    if not (found["target"] or levels or found["vague"]):
        return None
    target = int(found["target"]) if found["target"] else None
    level, is_vague = next(iter(levels), None), found["vague"] or len(levels) > 1
    # "Again, to 20" may be a roll.
    is_sure = "match" in whole and not is_vague and all(each.is_stated for each in said)
    return Guess(commands.Rematch(target=target, level=level), is_sure)


def _mutes(text: str, said: list[Clause]) -> Iterator[bool]:
    """Yield, for each ask to be left alone, whether it is surely the speaker's own order."""
    is_only_shut_up = all(each.gist in ("", "shut up") for each in said)
    for index, clause in enumerate(said):
        earlier = said[index - 1].words if index and clause.mood is Mood.IDLE else ""
        for found in islice(_MUTE.finditer(clause.words), 3):
            lead = clause.words[: found.start()]
            if NEGATION.search(lead) or _NOT_FOR_US.search(lead):
                continue
            if follows_a_heading(text, index):
                yield False
            elif found[0] == "shut up":  # Among other words it is surprise.
                yield is_only_shut_up
            elif found[0] == "go away":  # With a subject it is a wish: "daisies go away".
                yield clause.gist.startswith(found[0]) and not is_second_hand(earlier)
            else:
                yield not (_NOT_AN_ORDER.search(lead) or is_second_hand(f"{earlier} {lead}"))


def _yes_or_no(text: str, said: list[Clause]) -> bool | None:
    """A yes may do what cannot be undone, so nothing in the post may qualify it."""
    if not said:
        thumbs = {is_yes for emoji, is_yes in _THUMBS.items() if emoji in text}
        return thumbs.pop() if len(thumbs) == 1 and "?" not in text else None
    if _holds(_NO, [clause for clause in said if clause.is_stated]):
        return False
    if any(
        each.mood or NEGATION.search(each.words) or _PUTS_OFF.search(each.words) for each in said
    ):
        return None
    first = next((clause for clause in said if clause.gist or _YES.search(clause.words)), said[0])
    is_led = regex.match(r"(?:yes|yeah|yep|yup)\b", first.words)
    return True if is_led or _holds(_YES, [first]) else None


def _to_a_challenge(said: list[Clause], is_yes: bool | None) -> list[Guess]:
    stated = [clause for clause in said if clause.is_stated]
    meant = [clause for clause in said if clause.mood is Mood.MEANT]
    is_put_off = any(_PUTS_OFF.search(clause.words) for clause in said)
    if is_yes is False or _holds(_DECLINE, stated):
        is_torn = _holds(_ACCEPT, meant) or _holds(_NO, said) > _holds(_NO, meant)
        return [Guess(commands.Decline(), not is_torn)]
    is_regretted = any(each.mood and each.gist == "i want to" for each in stated)
    if _is_asked(_DECLINE, stated) or is_regretted or _is_asked(_NO_FOR_NOW, said):
        return [Guess(commands.Decline(), is_sure=False)]
    if is_put_off and not _holds(_ACCEPT, meant):
        return []
    # "Ok" may only open a remark, as in "ok that's funny".
    is_only_yes = is_yes and all(not each.gist or _holds(_YES, [each]) for each in said)
    if _holds(_ACCEPT, meant) or is_only_yes:
        return [Guess(commands.Accept(), not is_put_off)]
    has_long_phrase = any(
        len(found[0]) > 4 and not NEGATION.search(clause.words)
        for clause in stated
        for found in _ACCEPT.finditer(clause.words)
    )
    if has_long_phrase or is_yes or _holds(_YES, stated) or _holds(_ACCEPT, stated):
        return [Guess(commands.Accept(), is_sure=_holds(_YES, [_gist(each) for each in meant]))]
    return []


def _gist(clause: Clause) -> Clause:
    return Clause(clause.gist, clause.mood)


def _holds(
    phrases: regex.Pattern[str], said: list[Clause], around: frozenset[str] = _AROUND
) -> bool:
    """Say whether some clause is these phrases, with nothing of weight around them."""
    for clause in said:
        rest, count = phrases.subn(" ", clause.words)
        if count and set(_YES.sub(" ", Clause(rest, clause.mood).gist).split()) <= around:
            return True
    return False


def _is_asked(phrases: regex.Pattern[str], said: list[Clause]) -> bool:
    """Say whether some clause has one of these phrases, and does not deny it."""
    return any(
        (found := phrases.search(clause.words))
        and not NEGATION.search(clause.words[: found.start()])
        for clause in said
    )
