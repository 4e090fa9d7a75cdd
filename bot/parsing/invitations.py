"""Asking for a game, or how to play one, in a sentence."""

import regex

from bot.games.table import Terms
from bot.model.commands import AskHelp, Challenge
from bot.model.people import THE_HOUSE, Person
from bot.model.talk import Guess, Introduce
from bot.parsing.challenges import GAME_WORDS, LEVEL_WORDS, Directory, game_named
from bot.parsing.clauses import NEGATION, Clause, Mood

# "A daisy" is the face of the die.
_GAME = regex.compile(
    r"(?<![\w@.])(?:(?<!\b(?:a|another|that|the|last|no) )|(?=\w+(?: up)? (?:game|match|chall|table"
    rf"|seat|rules|round|to [0-9])))(?:{GAME_WORDS}|(?P<daisy>dasiy|daisey|diasy|pig))(?![\w.])"
)
_NAME = regex.compile(r"@([\w.-]*\w)")
_TARGET = regex.compile(
    r"\b(?:(?:to|target(?: score)?(?: of| is)?|until|goal) (?P<target>[0-9]{1,18})"
    r"|(?P<target>[0-9]{2,18}) ?(?:points?|pts?)?)\b"
)
_LEVELS = {level: regex.compile(rf"\b(?:{words})\b") for level, words in LEVEL_WORDS.items()}
_OPEN = regex.compile(
    r"\b(?:any ?(?:one|body)|any1|some(?:one|body)|whoevers?|open|takers|all comers"
    r"|any of (?:my|you)"
    r"|who(?:s| is)? (?:wants|up|in|down|dares)|first (?:to reply|person|come|one)"
    r"|(?<!(?:im|am|as) an? )(?:(?:real |actual |random )?(?:human|person|stranger)|opponent)"
    r"|(?:real|other) people|(?<=(?:vs|with|against) (?:an? )?)randoms?|rando|lfg"
    r"|matchmaking|pair me|looking for a(?: \w+)? (?:game|match))\b"
)
_OWN_SEAT = regex.compile(r"\b(?:open|first (?:to )?reply)\b")
_SEEKS_AN_OPPONENT = regex.compile(
    r"\b(?:(?:find|get|give) me|i (?:want|need)|looking for) (?:an? (?:\w+ )?(?:opponent|human)"
    r"|some(?:one|body) to play)|\b(?:pair|match) me(?: up)?(?: with (?:any|some)(?:one|body))?$"
    r"|\b(?:any ?(?:one|body)|who) (?:wants? to play(?: me| with me| a game)?"
    r"|(?:up for|wants?) a game)$"
    r"|\bplay (?:with |against |vs )?(?:(?:any|some)(?:one|body)"
    r"|an? (?:real |random )?(?:human|person|stranger))$|^any ?(?:one|body)$"
)
_WANTS_A_GAME = regex.compile(
    r"\b(?:lets|(?:i|we) (?:hereby |formally )?(?:want|challenge|need|demand|dare)|want (?:to|an?)"
    r"|(?:can|could|may|shall) (?:i|we)|(?:can|could|would|will) you (?:please )?(?:start|set|deal"
    r"|run|ref\w*|play|open|put|host)|(?:up|down|ready|time|looking|mood|care) (?:for|to)|fancy"
    r"|how about|challenging|deal (?:me|us)|(?:give|hit|put|set|sign|pit|match) (?:me|us)"
    r"|(?:set|fire|spin|rack) (?:\w+ )?up|bring it|1v1|(?:play|fight|face|take on|duel) me|takers"
    r"|think you can|were playing|(?:find|get|pair) me|lfg"
    r"|who(?:s| is)? (?:wants|up|in|down|dares)|(?:me|you) (?:vs?|versus|against)|vs? (?:me|you|@)"
    r"|ill (?:play|take|have)|you (?:in|up|down|game)|calling (?:you )?out)"
    r"|^(?:play|start|begin|challenge|invite|deal|new|open|make|create|run|ref\w*|another|one)\b"
)
# A post with only these around its game, names and terms can be nothing but a challenge.
_NEUTRAL = frozenset(
    "a an the of game games match round quick one some play playing me you us i and with vs v "
    "versus against to first for it on at mode level difficulty setting points pts solo time go "
    "seat table challenge new again little friendly short long race up score target here by "
    "myself only your make be im between vs wants find".split()
)
_IS_TALK = regex.compile(
    r"\b(?:played|lost|won|(?<!can )beat(?:en)? me|was|were(?! playing)|had|been|rolled|finished"
    r"|challenged|love"
    r"|loved|loves|enjoy\w*|recommend\w*|check (?:\w+ )?out"
    r"|you(?:d| should| would| might| need to| have to| gotta)"
    r"|is (?:\w+ly )?(?:so|such|the|a|my|really|great|fun|rigged)|favou?rite|named|called)\b"
)
_HOW = regex.compile(
    r"\bhow(?:s| (?:do|does|to|would|can|is))?(?: \w+){0,3} (?:play|played|works?|start|started"
    r"|join|begin|use|get in)\b|\bwhat(?:s| is| are| even is)?(?: all)? (?:this|you|the game)\b"
    r"|\bwhat (?:do|can) (?:i|you) (?:do|play)|\bwhat games?\b"
    r"|\b(?:teach|show) me(?: how| the ropes|$| to)"
    r"|\bnew (?:here|to this)\b|\bwhere do i (?:start|begin)|\bget(?:ting)? started"
    r"|\bexplain\b|\b(?:rules|instructions)\b|^help\b|\bneed help\b|\bconfused\b"
    r"|\bwhat(?:s| is| does)(?: an?)? (?:daisy|seven|7|bank)"
)
_TO_PLAY = regex.compile(
    r"\b(?:(?:want to|can i|could i|may i|can we|let me|lets|ready to|time to|keen to)(?: \w+)? "
    r"(?:play|try|have a (?:go|turn)|give (?:it|this) a (?:go|try|shot)|get (?:in on|a game))"
    r"|deal me in|(?:want|start|fancy|up for|give me)(?: me)? a(?: \w+)? (?:game|go|turn)|i want in"
    r"|play (?:with )?me|me next|my turn next)\b"
)
_BARE_PLAY = regex.compile(r"(?:lets )?(?:play|start|new game|game|play a game|start a game)")
_WITH_SOMEONE = regex.compile(r"\bchallenge\b|\b(?:play|game|match) (?:against |with |vs )?@")
_GREETING = regex.compile(r"(?:hi+|hello+|hey+|hiya|howdy|yo|gm|good (?:morning|evening))(?: \w+)?")
_OTHER_SUBJECT = regex.compile(r"\b(?:war|tournaments?|tourney|brackets?)\b")


def guesses(said: list[Clause], directory: Directory) -> list[Guess]:
    whole = " , ".join(clause.words for clause in said)
    if _OTHER_SUBJECT.search(whole):
        return []
    undenied = " , ".join(each.words for each in said if not NEGATION.search(each.words))
    games = {game_named(found) for found in _GAME.finditer(undenied)}
    games = games or {game_named(found) for found in _GAME.finditer(whole)}
    game = next(iter(games)) if len(games) == 1 else None
    people = {directory(name) for name in _NAME.findall(whole)} - {THE_HOUSE}
    direct = [clause for clause in said if clause.mood is not Mood.IDLE]
    challenge = _challenge(said, whole, game or "daisy", people)
    names_a_game = game or (not games and people and _WITH_SOMEONE.search(whole))
    if not people and any(_HOW.search(clause.words) for clause in direct):
        is_for_rules = regex.search(r"\b(?:rules|instructions)\b", whole) and game
        introduction = [] if is_for_rules or game not in (None, "daisy") else [Guess(Introduce())]
        return [*introduction, Guess(AskHelp(game))]
    if names_a_game:
        return [challenge] if challenge else []
    if not people and any(_wants(_SEEKS_AN_OPPONENT, clause) for clause in direct):
        is_sure = len(said) == 1 and len(said[0].gist.split()) > 1
        return [Guess(Challenge(Terms("daisy"), None, takes_any_seat=True), is_sure)]
    solo = Guess(Challenge(Terms("daisy"), THE_HOUSE))
    if any(_BARE_PLAY.fullmatch(clause.gist) for clause in said[:1]) and len(said) == 1:
        return [solo] if said[0].gist == "play" else [Guess(Introduce()), solo]
    if not people and any(_wants(_TO_PLAY, clause) for clause in direct):
        return [Guess(Introduce()), solo]
    return []


def is_first_question(said: list[Clause]) -> bool:
    """Say whether it asks something that a newcomer might, and is about nobody's match."""
    is_about_others = any(_NAME.search(each.words) or _IS_TALK.search(each.words) for each in said)
    return not is_about_others and any(each.mood is Mood.QUESTION for each in said)


def is_greeting(said: list[Clause]) -> bool:
    return len(said) == 1 and _GREETING.fullmatch(said[0].words) is not None


def _wants(phrases: regex.Pattern[str], clause: Clause) -> bool:
    found = phrases.search(clause.gist)
    before = clause.gist[: found.start()] if found else ""
    return bool(found and not NEGATION.search(before) and not _IS_TALK.search(before))


def _challenge(
    said: list[Clause], whole: str, game: str, people: set[Person | None]
) -> Guess | None:
    if len(people) > 1 or None in people:
        return None
    about = [each for each in said if _GAME.search(each.words)] or said
    if all(each.mood is Mood.IDLE or _is_remark(each) for each in about):
        return None
    is_wanted = any(_wants(_WANTS_A_GAME, each) for each in said if each.mood is not Mood.IDLE)
    is_bare = any(_is_only_terms(each) for each in about)
    is_all_terms = all(map(_is_only_terms, said))
    is_talk = any(_IS_TALK.search(each.words) or each.mood is Mood.IDLE for each in said)
    is_query = all(each.mood is Mood.QUESTION for each in about)
    if not (is_wanted or is_bare) and (is_talk or (is_query and not people)):
        return None

    opponent = next(iter(people), None if _OPEN.search(whole) else THE_HOUSE)
    without_games = _NAME.sub(" ", _GAME.sub(" ", whole))
    targets = {int(found["target"]) for found in _TARGET.finditer(without_games)}
    levels = [level for level, words in _LEVELS.items() if words.search(without_games)]
    level = levels[0] if levels and opponent is THE_HOUSE and game == "daisy" else None
    terms = Terms(game, min(targets, default=None), level)
    is_clear = is_all_terms or (is_wanted and not (is_talk and not is_bare)) or not is_talk
    is_sure = is_clear and (is_wanted or is_bare) and len(targets) < 2 and len(levels) < 2
    takes_any_seat = opponent is None and not _OWN_SEAT.search(whole)
    return Guess(
        Challenge(terms, opponent, takes_any_seat=takes_any_seat),
        is_sure and all(e.mood != Mood.IN_DOUBT for e in about),
    )


def _is_remark(clause: Clause) -> bool:
    if NEGATION.search(clause.words):
        return True
    return bool(_IS_TALK.search(clause.words)) and not _wants(_WANTS_A_GAME, clause)


def _is_only_terms(clause: Clause) -> bool:
    rest = clause.gist
    for pattern in (_GAME, _NAME, _TARGET, _OPEN, *_LEVELS.values()):
        rest = pattern.sub(" ", rest)
    return set(rest.split()) <= _NEUTRAL
