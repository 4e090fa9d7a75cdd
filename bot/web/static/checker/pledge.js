// The `pledge` check: that the house had no say in its dice or its deal.
import { chainPairs } from "./dice.js";
import { climb, hashParts } from "./hashes.js";
import { words } from "./words.js";

const CHAIN_LENGTH = 1000;
export const QUICKNET = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971";

export const seedOf = async ({ secret, salt }, seat, chain) =>
  (await hashParts("daisychain", "seed", secret, salt.value, seat, chain)).digest;

/** `terms` are the game, the match id, the target, the level and the first seat's DID. */
export async function pledgeProblem({ pledge, secret, salt }, terms) {
  if ((await hashParts("daisychain", "pledge", ...terms, secret)).digest !== pledge) return words.wrongPledge;
  if (Boolean(salt.post) !== (salt.kind === "post")) return words.saltKind;
  if (salt.post && (await hashParts(salt.post.cid)).digest !== salt.value) return words.wrongSalt;
}

export async function beaconProblem({ kind, value, beacon }) {
  const { digest } = await hashParts("daisychain", "drand", QUICKNET, beacon.round, beacon.signature);
  if (kind !== "click" || value !== digest) return words.wrongBeaconSalt;
}

export async function custodyProblem(proof, chains, rolls) {
  const { selfHeld = [] } = proof;
  if (new Set(selfHeld).size < selfHeld.length) return words.selfHeldTwice;
  const houseHeld = [1, 2].filter((seat) => !selfHeld.includes(seat));
  const pairs = chainPairs(chains);
  for (const [number, { fromRoll, commitments }] of pairs.entries()) {
    if (fromRoll !== number * CHAIN_LENGTH) return words.misplacedRechain(number * CHAIN_LENGTH);
    const top = async (seat) => climb(await seedOf(proof, seat, number), CHAIN_LENGTH);
    const tops = await Promise.all(houseHeld.map(top));
    const wrong = houseHeld.find((seat, index) => tops[index] !== commitments[seat - 1]);
    if (wrong) return words.wrongCommitment(wrong, fromRoll);
  }
  if (rolls >= pairs.length * CHAIN_LENGTH) return words.misplacedRechain(pairs.length * CHAIN_LENGTH);
}
