// The `dice` check: the coin and every roll, from the two seats' chains.
import { climb, fromHex, hashParts } from "./hashes.js";
import { words } from "./words.js";

// The largest multiple of 6 that a byte holds.
const FAIR_BYTES = 252;

export const chainPairs = ({ commitments, lastReveals, rechains = [] }) => [
  { fromRoll: 0, commitments, lastReveals },
  ...rechains,
];

/** `recorded` has the faces of each roll. Gives `{problem, coin, rolls}`, as far as it gets. */
export async function checkDice(game, { matchId, firstPlayer }, chains, recorded) {
  const links = [];
  const broken = await fillLinks(links, chains, recorded.length + 1);
  if (broken) return { problem: broken };

  const tossed = await hashParts(game, "coin", matchId, ...links[0]);
  const coin = { links: links[0], ...tossed, first: (fromHex(tossed.digest)[0] % 2) + 1 };
  const rolls = await Promise.all(recorded.map(async ({ length }, index) => {
    const number = index + 1;
    const hashed = await hashParts(game, "roll", matchId, number, ...links[number]);
    return { number, links: links[number], ...hashed, faces: await facesOf(hashed.digest, length) };
  }));

  if (coin.first !== firstPlayer) return { coin, rolls, problem: words.wrongStarter(coin.first) };
  const wrong = rolls.find(({ faces }, index) => String(faces) !== String(recorded[index]));
  return { coin, rolls, problem: wrong && words.wrongDice(wrong.number, recorded[wrong.number - 1], wrong.faces) };
}

// Hashing leads from later links to earlier ones, so this goes through the match backwards.
async function fillLinks(links, chains, end) {
  for (const { fromRoll, commitments, lastReveals } of chainPairs(chains).reverse()) {
    if (fromRoll >= end) return words.unusedRechain(fromRoll);
    let pair = lastReveals;
    for (let roll = end - 1; roll >= fromRoll; roll--) {
      links[roll] = pair;
      pair = await Promise.all(pair.map((link) => climb(link, 1)));
    }
    const broken = pair.findIndex((top, index) => top !== commitments[index]);
    if (broken >= 0) return words.brokenChain(broken + 1, fromRoll, end - 1);
    end = fromRoll;
  }
}

export async function facesOf(digest, count) {
  const fair = [...fromHex(digest)].filter((byte) => byte < FAIR_BYTES);
  const faces = fair.slice(0, count).map((byte) => (byte % 6) + 1);
  if (faces.length === count) return faces;
  return [...faces, ...(await facesOf(await climb(digest, 1), count - faces.length))];
}
