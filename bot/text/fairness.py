"""Whether the dice were fair, in a player's words. Nothing here claims more than was checked."""

from collections.abc import Callable

from bot.games.pledge import Salt, SaltKind
from bot.model.match import Match
from bot.records.verdict import Status, Verdict
from bot.text.phrases import Namer, addressed, listed

_FAILED = "⚠️ This game failed my own check, so don't rely on its result."
_NOT_CHECKED = "I couldn't check this game."
_NO_DICE = "No die was rolled."
BEACON = "beacon"
_DICE_LINES = {
    BEACON: "Every roll follows from my pledge and a public beacon, so I couldn't pick the dice.",
    SaltKind.POST: "Every roll matches the pledge I posted before play.",
    SaltKind.PHRASE: "Every roll follows from my pledge and a player's lucky phrase.",
    SaltKind.CLICK: "Every roll matches my pledge. You have my word that I didn't pick the dice.",
}
_DEAL_LINES = {
    BEACON: "The deal follows from my pledge and a public beacon, so I couldn't pick the cards.",
    SaltKind.POST: "The deal matches the pledge I posted before play.",
    SaltKind.PHRASE: "The deal follows from my pledge and the lucky phrase.",
    SaltKind.CLICK: "The deal matches my pledge. You have my word that I didn't pick the cards.",
}
_OWN_CHAIN_LINE = "Every roll checks out, and none was mine alone to choose."
_NO_PLEDGED_DEAL = "This game came with no pledge, so I can't vouch for its deal."

_SALTS = {
    BEACON: "a later number from the public beacon drand",
    SaltKind.POST: "a fingerprint of the post that started the match",
    SaltKind.PHRASE: "a fingerprint of a player's lucky phrase",
    SaltKind.CLICK: "a number from the move that started the match",
}
_TRUSTED = {
    BEACON: (
        "Whoever saw the pledge before the beacon's round knows that I couldn't choose the dice. "
        "You still trust that whoever runs me didn't look ahead at them."
    ),
    SaltKind.POST: (
        "The thread shows anyone that the pledge came first. You still trust that whoever runs me "
        "didn't look ahead at the dice, or pass over one starting post for a later one."
    ),
    SaltKind.PHRASE: (
        "Whoever gave the phrase knows that I couldn't choose the dice. You still trust that the "
        "phrase couldn't be guessed, and that whoever runs me didn't look ahead at the dice."
    ),
    SaltKind.CLICK: (
        "You still trust that the number came after the pledge, and that whoever runs me didn't "
        "look ahead at the dice. Start with a lucky phrase to be sure that I can't choose them."
    ),
}

_TRUSTED_WITHOUT_ORDER = (
    "You still trust that the pledge came first, and that whoever runs me didn't look ahead at "
    "the dice."
)
_SHORT_HASH = 8

# For each check: what it is about, and then what it shows by passing.
_CHECKS = {
    "shape": ("the record's form", "The record is well formed."),
    "rules": ("the scoring", "The scoring follows the rules."),
    "dice": ("the rolls", "Every roll follows from the record's hashes."),
    "pledge": ("the pledge", "The dice follow from the secret that was pledged."),
    "bot": ("the bot's moves", "The bot made only the moves that its level allows."),
    "beacon": ("the beacon's round", "The salt follows from a round that drand signed."),
    "phrase": ("the lucky phrase", "That lucky phrase was mixed in."),
    "order": ("that the pledge came first", "The thread shows that the pledge came before play."),
    "referee": ("who refereed", "Its referee vouches for who played and how it ended."),
}
_WAR_CHECKS = _CHECKS | {
    "rules": ("the scoring", "The cards and the score follow the rules."),
    "pledge": ("the deal", "The deal follows from the secret that was pledged."),
}
_TEST_BEACON_CHECK = {
    "beacon": ("a test beacon's round", "The salt follows from a round that a test key signed.")
}
_FAULTS = {"order": "the order of the posts", "referee": "the referee's word"}
_LEADS = {
    Status.FAILED: "✗ Failed on",
    Status.PASSED: "✓ Checked",
    Status.NOT_PROVABLE: "– I can't confirm",
}


def source_of(salt: Salt) -> str:
    """Return where a salt came from. A beacon's is recorded as a click."""
    return BEACON if salt.beacon else salt.kind


def dice_line(match: Match) -> str:
    """Return the one line about the dice that goes under a result."""
    assert match.result is not None and match.dice is not None
    verdict = match.result.verdict
    if not verdict.ok:
        return _FAILED
    if not match.game.turns_played:
        return _NO_DICE
    if not _passed(verdict, "dice", *(() if match.dice.own else ["pledge"])):
        return _NOT_CHECKED
    return _OWN_CHAIN_LINE if match.dice.own else _DICE_LINES[source_of(match.dice.salt)]


def deal_line(verdict: Verdict, salt: Salt | None) -> str:
    """The same for a game of WAR, which has no salt if it was dealt elsewhere."""
    if not verdict.ok:
        return _FAILED
    if salt and _passed(verdict, "rules", "pledge"):
        return _DEAL_LINES[source_of(salt)]
    return _NO_PLEDGED_DEAL


def story(match: Match, name: Namer, code: Callable[[str], str] = str) -> list[str]:
    """Tell how a finished match's dice were made, a paragraph a step. `code` sets off a hash."""
    assert match.result is not None and match.dice is not None
    dice, result = match.dice, match.result
    holders = [name(match.player(chain.seat).person) for chain in dice.own]
    steps = [
        "Before play I drew a secret and showed its fingerprint, the pledge, so that I couldn't "
        f"swap the secret later.\nPledge: {code(match.pledge)}"
    ]
    if len(holders) < len(match.players):
        fixed = "my share of every roll" if holders else "the coin toss and every roll"
        steps.append(
            f"Then I mixed in {_SALTS[source_of(dice.salt)]}, which is called the salt. The secret "
            f"and the salt together fixed {fixed}.\nSalt: {code(dice.salt.value)}"
        )
    for chain, holder in zip(dice.own, holders, strict=True):
        steps.append(
            f"{addressed(holder, holder, 'You')} kept a private chain of hashes, and gave one for "
            f"each roll.\nCommitment: {code(match.player(chain.seat).commitment or '')}"
        )
    steps.append(
        "The match is over, so here is the secret. With the record, anyone can work out every "
        f"roll again.\nSecret: {code(result.secret)}"
    )
    checks = "\n".join(verdict_in_words(result.verdict))
    steps.append(f"I replayed the record myself:\n{checks}")
    if not result.verdict.ok:
        return [*steps, _FAILED]
    if holders:
        return [*steps, _trusted_with_own_chains(len(holders))]
    is_order_open = result.verdict.checks.get("order") is Status.NOT_PROVABLE
    if dice.salt.kind is SaltKind.POST and is_order_open:
        return [*steps, _TRUSTED_WITHOUT_ORDER]
    return [*steps, _TRUSTED[source_of(dice.salt)]]


def brief_story(match: Match) -> list[str]:
    """Tell it in a post, in place of a verdict. Empty if that would hide a check that is open."""
    assert match.result is not None and match.dice is not None
    verdict, is_from_post = match.result.verdict, match.dice.salt.kind is SaltKind.POST
    checks = verdict.checks.keys() | {"order", "referee"}
    if match.dice.own or not _passed(verdict, *(checks if is_from_post else checks - {"order"})):
        return []
    secret, pledge = (f"{each[:_SHORT_HASH]}…" for each in (match.result.secret, match.pledge))
    if is_from_post:
        return [
            "✓ I refereed this. Every roll follows from the post that started it and the secret "
            f"{secret}, pledged earlier as {pledge}",
            "You still trust me on the moves, and not to peek at the dice or skip a starting post.",
        ]
    return [
        f"✓ I refereed this. Every roll follows from the secret {secret}, pledged as {pledge}",
        "You still trust me on the moves, that the pledge came first, and not to peek at the dice.",
    ]


def _trusted_with_own_chains(holders: int) -> str:
    if holders == 1:
        return (
            "Whoever kept that chain knows that nobody else could choose or foresee a roll. "
            "You still trust me to finish a match, and to call a forfeit fairly."
        )
    return (
        "Neither player could choose or foresee a roll, and nor could I. "
        "You still trust me on clocks and forfeits."
    )


def verdict_in_words(verdict: Verdict, *, is_brief: bool = False) -> list[str]:
    """Say what failed, what held and what can't be confirmed. The caller adds `verdict.problem`."""
    table = _CHECKS if "dice" in verdict.checks else _WAR_CHECKS
    if verdict.is_test_beacon:
        table = table | _TEST_BEACON_CHECK
    lines = []
    for status, lead in _LEADS.items():
        names = [name for name, its in verdict.checks.items() if its is status]
        if status is Status.PASSED and len(names) > 1:
            # Any other check that passed has read the record, so its form goes without saying.
            names = [name for name in names if name != "shape"]
        if status is Status.PASSED and not is_brief:
            lines += [f"✓ {table[name][1]}" for name in names]
        elif names:
            joiner = "or" if status is Status.NOT_PROVABLE else "and"
            subjects = [table[name][0] for name in names]
            if status is Status.FAILED:
                subjects = [_FAULTS.get(name, table[name][0]) for name in names]
            lines.append(f"{lead} {listed(subjects, joiner)}.")
    return lines


def _passed(verdict: Verdict, *checks: str) -> bool:
    return all(verdict.checks.get(check) is Status.PASSED for check in checks)
