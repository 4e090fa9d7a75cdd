"""The `dice` and `pledge` checks, as far as every dice game shares them."""

from hashlib import sha256

from bot.games import chains, pledge
from bot.games.chains import CHAIN_LENGTH
from bot.games.pledge import PostRef, Salt, SaltKind
from bot.games.table import SEATS, Seat
from bot.records.lexicon import Chains, Proof, Rechain
from bot.text.plain import record_checks as words


class BrokenChainError(Exception):
    """The last reveals do not lead up to the commitments, or not to the recorded coin."""


def links_after_coin(
    recorded: Chains, rolls: int, game: str, match_id: str, starter: Seat
) -> tuple[list[str], list[str]]:
    links1, links2 = revealed_links(recorded, rolls)
    if (first := chains.coin(game, match_id, links1[0], links2[0])) != starter:
        raise BrokenChainError(words.WRONG_STARTER.format(first=first, recorded=starter))
    return links1, links2


def revealed_links(recorded: Chains, rolls: int) -> tuple[list[str], list[str]]:
    """Rebuild each seat's link for every roll, the coin first."""
    links1: list[str] = []
    links2: list[str] = []
    end = rolls + 1
    # Hashing leads from later links to earlier ones, so this goes through the match backwards.
    for pair in reversed(_pairs(recorded)):
        if pair["fromRoll"] >= end:
            raise BrokenChainError(words.UNUSED_RECHAIN.format(roll=pair["fromRoll"]))
        links1 += _links_back(pair, 1, end)
        links2 += _links_back(pair, 2, end)
        end = pair["fromRoll"]
    return links1[::-1], links2[::-1]


def pledge_problem(
    proof: Proof, game: str, terms: tuple[str, str], match_id: str, first_did: str
) -> str | None:
    """Check the pledge against the secret, and the salt against its post."""
    salt = proof["salt"]
    pledged = pledge.pledge(game, match_id, terms, first_did, proof["secret"])
    if pledged != proof["pledge"]:
        return words.WRONG_PLEDGE
    if ("post" in salt) != (salt["kind"] is SaltKind.POST):
        return words.SALT_KIND
    if "post" in salt and salt["value"] != Salt.of_post(PostRef(**salt["post"])).value:
        return words.WRONG_SALT
    return None


def custody_problem(proof: Proof, recorded: Chains, rolls: int) -> str | None:
    """Check that the house had no say in its chains: not in their seeds, nor in their turns."""
    self_held = proof.get("selfHeld", [])
    if len(set(self_held)) < len(self_held):
        return words.SELF_HELD_TWICE
    pairs = _pairs(recorded)
    for number, pair in enumerate(pairs):
        if pair["fromRoll"] != (due := number * CHAIN_LENGTH):
            return words.MISPLACED_RECHAIN.format(number=number, roll=pair["fromRoll"], due=due)
        for seat in SEATS:
            if seat in self_held:
                continue
            seed = pledge.seed(proof["secret"], proof["salt"]["value"], seat, number)
            if chains.commitment(seed).hex() != pair["commitments"][seat - 1]:
                return words.WRONG_COMMITMENT.format(seat=seat, roll=due)
    if rolls >= (due := len(pairs) * CHAIN_LENGTH):
        return words.MISSING_RECHAIN.format(roll=due)
    return None


def _pairs(recorded: Chains) -> list[Rechain]:
    first: Rechain = {
        "fromRoll": 0,
        "commitments": recorded["commitments"],
        "lastReveals": recorded["lastReveals"],
    }
    return [first, *recorded.get("rechains", ())]


def _links_back(pair: Rechain, seat: Seat, end: int) -> list[str]:
    link = bytes.fromhex(pair["lastReveals"][seat - 1])
    spent = []
    for _ in range(pair["fromRoll"], end):
        spent.append(link.hex())
        link = sha256(link).digest()
    if link.hex() != pair["commitments"][seat - 1]:
        raise BrokenChainError(
            words.BROKEN_CHAIN.format(seat=seat, first=pair["fromRoll"], last=end - 1)
        )
    return spent
