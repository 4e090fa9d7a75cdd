"""Picks a rule change out of ordinary talk.

Unlike `proposals`, this skips words that it does not know. So what it finds is never acted on
without a yes, and it has to look for negations, questions, conditions and remarks itself.
"""

from dataclasses import dataclass, field

import regex

from bot.games.war.rules import Changes
from bot.parsing import rule_words
from bot.parsing.proposals import SCORN
from bot.parsing.rule_spellings import normalised, words
from bot.parsing.rule_words import OTHER

_LONGEST = 700

_QUOTED = regex.compile(r"[\"“„«][^\"“”«»]*[\"”»]|(?<!\w)['‘].*?['’](?!\w)|^\s*>.*", regex.M)
_OFFERS_A_QUOTE = words(r"(?:propose|proposal|request|suggest|about|try|do|have|get|to|rule)\W*$")
_SENTENCE = regex.compile(r"[^.!?;\n]+[.!?;\n]*")
_CLAUSE = regex.compile(r"(,|\b(?:and|but|plus|also|so|then|because|cause|cuz|bc|since)\b)")

_TAKEN_BACK = words(
    r"never ?mind|nvm|jk|j/k|(?:just |only )?(?:kidding|joking)|no (?:thanks|thank you|thx|ty)"
    r"|(?:scratch|forget|ignore) (?:that|it|this)|said no ?(?:one|body)|yeah,? right|as if"
    r"|hard pass|over my dead body|(?:absolutely|please|hope|rather|better|definitely) not\W*$"
    r"|(?<=[?.,] ?)(?:no+|nah|nope|no way|never|not|pass|ew+|ugh|yuck|gross|(?:hell|god|oh) no"
    r"|please dont|dont|why|really|seriously|lol no|actually,? no)\W*$"
    r"|(?<=\? ?)(?:no+|nah|nope|never|not a|terrible|awful|bad idea|worst|in this)"
)
_REPORTED = words(
    r"said|says|saying|told|tells|wrote|posted|typed|heard|according to|apparently|rumou?r"
    r"|asked|suggested|proposed|requested|voted|thinks|keeps (?:asking|saying)|imagine|remember"
    r"|(?<!war |game |deck )wants|(?:people|everyone|they|yall) (?:who )?(?:want|ask\w*|keep)"
    r"|whoever (?:add|mad|turn|put|chang|set)\w*|used to|(?:thanks?|thank you|thx|ty) for|glad"
)
# These only sound like a question, a negation or a condition.
_POLITE = words(
    r"(?:how|what) ?(?:a?bout|if)|howbout|hbu|why (?:not|dont (?:we|you))|wh?at do you say"
    r"|why cant we|(?:is it|would it be|if its|if at all|if|when) (?:possible|ok|okay|alright)"
    r"(?: if)?|(?:is there )?any (?:chance|way|hope)|is there a (?:way|chance)(?: to)?"
    r"|(?:(?:do|would) you )?mind if|(?:do|would) you mind|if you dont mind|(?:do|dont) you think"
    r"|(?:i was )?wonder(?:ing)? (?:if|whether)(?= (?:we|you|i|it\w*) (?:\w+ )?(?:can|could|might"
    r"|possible))|if (?:you|we) (?:can|could)|if you (?:ask me|want)"
    r"|(?:if|when) you (?:get|have) (?:a|the) (?:chance|sec|second|minute|moment|time)"
    r"|if (?:its |thats )(?:not too much\w*(?: trouble| to ask)?|cool|ok|okay|fine|alright)"
    r"|(?:wouldnt it|would|itd|thatd|id|wed) (?:\w+ )?be (?:\w+ ){0,3}?(?:cool|nice|fun|great"
    r"|good|better|awesome|neat|amazing|sick|funny|fairer|faster|quicker|lovely|grand|sweet|rad"
    r"|interesting|ace|dope|hilarious|perfect|ideal|brilliant|happy|welcome|appreciated)(?: if)?"
    r"|(?:id|wed|would) (?:\w+ )?(?:love|like|prefer|appreciate|rather|enjoy)(?: it)?(?: if)?"
    r"|if only|wouldnt mind|wouldnt say no to|whos (?:up|down) for|who wants|anyone (?:up|down) for"
    r"|(?:i )?cant wait for|isnt it time|wouldnt hurt"
)
_ASKING = words(
    r"please|pl[sz]+|should|shouldnt|ought|must|lets|needs?|wanna|want|gotta|got to|ha(?:ve|s) to"
    r"|(?:can|could|may|shall|would|will) (?:we|you|i|the|it|there|wars?|aces?|jokers?|games?)"
    r"|(?:we|you) (?:can|could|might)|could (?:use|do with)|propos(?:e|al|ing)|suggest(?:ion|ing)?"
    r"|request(?:ing)?|petition|motion|i move|vot(?:e|ing)|wish|demand|beg(?:ging)?|idea|tweak"
    r"|time (?:to|for)|(?:new|house) rule|rule change|from now on|going forward|prefer|deserves?"
    r"|would (?:\w+ )?(?:be|make|help|speed|spice|fix|improve|work)|gimme|asking for|calling for"
)
_ORDER = regex.compile(
    r"(?:(?:hey|hi|yo|oh|ok|okay|now|just|maybe|please|pl[sz]|bot|war|actually|honestly|lol|go on"
    r"|pretty|kindly|definitely|do|go|well|alright|yeah|yes|like|bro|dude|um+|hm+) )*"
    r"(?:add|make|set|put|give|let|use|try|change|switch|turn|bring|allow|include|remove|drop|ban"
    r"|get|take|cap|limit|end|stop|split|share|throw|toss|chuck|stick|shuffle|deal|play|nerf|buff"
    r"|have|keep|show|enable|disable|ditch|kill|cut|lose|scrap|lift|raise|lower|reduce|bump|burn"
    r"|lay|treat|count|rank|demote|promote|restore|swap|mix|slip|pull|leave|shorten|double|reward"
    r"|implement|introduce|create|build|track|replace|award|speed|fix|spice|skip|stack|sort"
    r"|reshuffle|call|go back|back to"
    r"|axe)\b"
)
_QUESTION = regex.compile(
    r"(?:(?:hey|hi|so|wait|ok|okay|um+|uh+|hm+|and|but|war(?= ?[,;?])|btw|sorry|quick question"
    r"|question)\W+)*"
    r"(?:is|isnt|are|arent|was|were|do (?:we|you|i|the|aces|jokers|games|wars|they)|does|doesnt"
    r"|did|didnt|has|have (?:you|we|the)|whos?|why|whats?|when (?:did|do|does|is|are|was|were|will)"
    r"|where|which|hows?|since when|am i|any(?:one|body) know|should i|will (?:the|there|aces)"
    r"|(?:can|could) (?:you|someone) (?:tell|explain|remind|confirm|check)|remind me|tell me"
    r"|explain|i wonder|not sure|(?:just )?curious)\b"
)
_CONDITION = words(
    r"if|unless|until|till|when|whenever|except|provided|as long as|depending|in case|sometimes"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|weekends?|weekdays?|tomorrow|tonight|today"
    r"|next (?:week|month|year)|some ?day|one day|later|eventually|every other|at night"
    r"|(?:only|just) (?:for|on|in|during) (?!a war|wars?|ties?)|for me only|(?:my|mine) only"
    r"|for (?:the )?(?:computer|bot|cpu|loser|winner)|(?:first|last|final) (?:war"
    r"|round)(?! (?:rules? )?change)"
    r"|after round (?!26|52)|(?<=jokers )after"
)
_NEGATION = words(
    r"dont|not|never(?! end)|no need|no reason|no point|shouldnt|wouldnt|wont|cant|didnt|doesnt"
    r"|mustnt|against|no ?(?:one|body)|stop (?!splitting|sharing|conceding|capping|using)\w+ing"
    r"|quit|no to|oppose\w*|veto|dare"
    r"|isnt|arent|wasnt|neither|nor|last thing"
)
_REMARK = words(
    r"(?:sick|tired|bored) of|fed up|"
    r"is|are|was|were|am|im|youre|hes|shes|its|thats|theyre|been|had|has|got|lost|won|played|drew"
    r"|flipped|made"
    r"|added|removed|changed|turned|ended|took|takes|ran|went|love[ds]?|hate[ds]?|like[ds]|i like"
    r"|enjoy\w*|miss|feels?|felt|seems?|sounds?|sucks?|rocks?|ruin\w*|kill(?:ed|s|ing)|saved|makes"
    r"|hit|came|gave|did|saw|thought|knew|lasted|capped my|my|what an?|nice|great|worst (?:rule"
    r"|idea)|best (?:rule|idea)|means|i (?:always|just|keep|usually|play)|we (?:always|play)"
)
_VERDICT = words(
    r"(?:would|d) (?:\w+ )?(?:be (?:\w+ ){0,2}(?:bad|awful|terrible|dumb|stupid|worse|boring|silly"
    r"|horrible|mistake|disaster|weird|lame|unfair|nightmare|worst|pointless)|ruin|suck|break|hate)"
    r"|what a joke|(?:bad|terrible|awful|dumb|stupid|worst) (?:idea|rule)"
)
_HARMLESS = regex.compile(
    r"\b(?:it|this|that|things|war|game|games|life|everything|us|me|my day)\b.*\b(?:\w+er|fun"
    r"|interesting|spicy|chaos|happen|up|shorter|short|quick|fair|so|moving|a go|a try|wild)\b"
    r"|\b(?:happen|see|try (?:it|that)|do (?:it|that|this)|go\W*$|chaos|change|changes|tweak|idea"
    r"|thing|things|request|proposal|suggestion|rule|favou?r|mercy|hear me|think|know|sleep|bed"
    r"|lunch|work|life|day|rest|else|same|alone|as is|real|honest|have fun|make it so)\b"
)
_FOR_A_GAME = words(
    r"(?:play|start|deal me|go to|challenge)(?: \w+){0,4} war|deal (?:me|the cards)|help|^flip"
)
_LISTED = regex.compile(r"(?:an?|the|no|some|more) (?!one\b|more\W*$)")
_SCORNFUL = words(r"too|hate\w*|bad|awful|boring|dumb|sick|tired|sucks?|lame|silly|annoying")
_TAKES_IT_UP = words(r"(?:do|try|use|go with) (?:that|it)|(?:it|stop) there|make it so|^please$")
_PRONOUN = words(r"them|em|they|it|that|those")


@dataclass(slots=True)
class Heard:
    """What a text asks of WAR's rules."""

    changes: Changes = field(default_factory=dict)
    names_a_rule: bool = False
    is_request: bool = False
    wants_more: bool = False
    """It asks for something that the five rules cannot give."""
    is_question: bool = False
    """It asks what a rule is."""


def hear(text: str) -> Heard:
    heard = Heard()
    if len(text) > _LONGEST or SCORN.search(regex.sub(r"\+1\b", "", text)):
        return heard
    plain = normalised(_QUOTED.sub(lambda quote: _unquoted(quote, text), text))
    if _TAKEN_BACK.search(plain):
        return heard
    plain = rule_words.with_shortage_as_a_word(_POLITE.sub(" please ", plain))
    topic = None
    for sentence in _SENTENCE.findall(plain):
        sentence = " ".join(sentence.split())
        named = rule_words.topics(sentence)
        heard.names_a_rule |= bool(named)
        if _QUESTION.match(sentence) and not sentence.startswith("please"):
            heard.is_question |= bool(named)
        elif not (_REPORTED.search(sentence) and not _is_asking(sentence.rpartition(",")[2])):
            _hear_sentence(sentence, topic, heard)
        topic = named[-1] if named else topic
    if heard.wants_more:
        heard.changes = {}
    heard.changes = dict(sorted(heard.changes.items()))
    return heard


def is_request(text: str) -> bool:
    """Whether a text asks for something, and is no question, negation or hearsay."""
    plain = _POLITE.sub(" please ", normalised(_QUOTED.sub(" ", text))).strip()
    doubts = (_NEGATION, _TAKEN_BACK, _REPORTED, _CONDITION, _VERDICT)
    return not (
        SCORN.search(text) or _QUESTION.match(plain) or any(d.search(plain) for d in doubts)
    )


def is_wish(text: str) -> bool:
    """Whether a text asks for something to be different, as against asking for a game."""
    plain = _POLITE.sub(" please ", normalised(_QUOTED.sub(" ", text))).strip()
    doubts = (_TAKEN_BACK, _REPORTED, _VERDICT, _FOR_A_GAME)
    if SCORN.search(text) or _QUESTION.match(plain) or any(each.search(plain) for each in doubts):
        return False
    return any(map(_is_wishing, regex.split(r"[,.!?;\n]|\b(?:but|so)\b", plain)))


def _is_wishing(clause: str) -> bool:
    if _NEGATION.search(clause) and rule_words.topics(clause):
        return False  # "Don't add jokers" asks for nothing new.
    is_forbidding = regex.match(r"\s*(?:war )?(?:dont|no|never|stop|quit) \w", clause)
    # A rule is often put as a condition: "if you are short, use your last card".
    is_a_case = regex.search(r"^\s*(?:if|when) |\w (?:if|when|after|before) (?!i\b)", clause)
    is_past = regex.search(r"\b(?:i|was|were|had|got|did)\b", clause)
    return _is_asking(clause) or bool(is_forbidding or (is_a_case and not is_past))


def _unquoted(quote: regex.Match[str], text: str) -> str:
    """A rule in quotation marks is somebody else's words, unless it is put forward."""
    is_rule = rule_words.topics(normalised(quote[0]))
    is_offered = _OFFERS_A_QUOTE.search(text[: quote.start()].lower())
    return " " if is_rule and not is_offered else quote[0]


def _is_asking(clause: str) -> bool:
    return bool(_ASKING.search(clause) or _ORDER.match(clause.strip()))


def _hear_sentence(sentence: str, topic: str | None, heard: Heard) -> None:
    if _VERDICT.search(sentence):
        return
    parts, offered = _CLAUSE.split(sentence), ""
    has_asked = is_removing = is_refusing = is_remarking = has_found = False
    for joint, clause in zip(["", *parts[1::2]], parts[::2], strict=True):
        if not (clause := clause.strip(" .!?;")):
            continue
        clause, is_turned = rule_words.without_the_alternative(clause)
        is_asking, named = _is_asking(clause), rule_words.topics(clause)
        goes_on = joint == "and" and not is_asking
        is_refusing = bool(_NEGATION.search(clause)) or (is_refusing and goes_on)
        is_remark = bool(_REMARK.search(clause)) and not rule_words.is_statement_of_a_rule(clause)
        is_remarking = not is_asking and (is_remark or (is_remarking and goes_on))
        if is_remarking and has_asked and joint == "so":
            is_remarking = False
        is_about_the_last = not named and topic is not None
        # As in "two down sounds right, let's do that".
        if is_asking and offered and _TAKES_IT_UP.search(clause):
            clause, named = offered, rule_words.topics(offered)
            is_about_the_last = False
        offered = clause if named and is_remarking and not _SCORNFUL.search(clause) else ""
        refers_back = rule_words.is_bare_value(clause) or (is_asking and _PRONOUN.search(clause))
        if is_about_the_last and topic and refers_back and not is_remarking:
            clause, named = rule_words.with_its_subject(clause, topic), [topic]
        topic = named[-1] if named else topic
        if not named and not is_remarking and rule_words.is_of_another_rule(clause):
            heard.wants_more = True
        if is_refusing or is_remarking:
            continue
        is_removing = rule_words.removes(clause) or (is_removing and goes_on)
        found = rule_words.values(clause, named, is_removing, is_turned)
        if not (is_asking or has_asked or rule_words.is_terse(clause)):
            continue
        has_asked |= is_asking
        for rule, value in found:
            if value == OTHER or heard.changes.setdefault(rule, value) != value:
                heard.wants_more = True
        if not found and not _HARMLESS.search(clause):
            is_listed = joint in ("and", "plus") and has_found and _LISTED.match(clause)
            is_new_order = is_asking and len(_ASKING.sub("", clause).split()) > 1
            is_new_order &= not (is_about_the_last and heard.changes and _PRONOUN.search(clause))
            if is_listed or (is_new_order and _wants_a_thing(clause)):
                heard.wants_more = heard.is_request = True
        has_found |= bool(found)
    heard.is_request |= has_asked and has_found
    if has_found and _CONDITION.search(rule_words.without_conditions_of_play(sentence)):
        heard.wants_more = True


def _wants_a_thing(clause: str) -> bool:
    """Not every "need" or "should" asks for something: "games should be shorter" is a reason."""
    rest = regex.sub(r"^(?:(?:can|could|would|will|we|you|i|should|please|lets|to) )+", "", clause)
    return bool(
        _ORDER.match(rest) or regex.search(r"\b(?:needs?|wants?|please) (?:an?|some) ", clause)
    )
