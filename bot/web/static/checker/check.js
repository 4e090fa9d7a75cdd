/**
 * Every offline check of a record, as docs/fairness.md describes them.
 *
 * @typedef {"passed" | "failed" | "not provable"} Status
 *
 * @typedef {object} Result
 * @property {boolean} ok It was checked, and no check failed.
 * @property {boolean} isUsable False for what could not be checked at all, as against what failed.
 * @property {"daisy" | "sevenup" | "war" | null} game
 * @property {Object<string, Status>} checks In the order to show them: shape, rules, dice (not in
 *   WAR), pledge, bot (only where one played Daisy) and referee. What is no known record has only
 *   a failed shape, and there are none if the browser could not check. Draw nothing from a record
 *   unless its shape passed.
 * @property {Object<string, string>} problems A sentence for each check that failed.
 * @property {?string} problem Why it is not ok: all those sentences, or why it is not usable.
 * @property {?string} signedBy The did:key whose signature fits, whether or not it is trusted.
 * @property {?{links: string[], text: string, digest: string, first: 1 | 2}} coin Both seats'
 *   links, the text that is hashed, its hash, and the seat that this starts. Null if there are no
 *   chains, or they do not lead to their commitments.
 * @property {{number: number, links: string[], text: string, digest: string, faces: number[]}[]}
 *   rolls From roll 1, with the faces that the hash gives. Empty where `coin` is null.
 * @property {?{counts: number[], wars: number, biggestPot: number, deckSize: number, rounds: number,
 *   winner: string, reason: string, playerCards: number, computerCards: number, isEndless: boolean}}
 *   war How the pledged deal plays out. `counts[0]` is the player's cards after round 1.
 */
import { checkDaisy } from "./daisy.js";
import { isObject } from "./json.js";
import { checkSevenUp } from "./sevenup.js";
import { shapeProblems } from "./shape.js";
import { signerOf } from "./signature.js";
import { checkWar } from "./war.js";
import { words } from "./words.js";

const MAX_ROLLS = 100_000;
const DICE_CHECKS = ["rules", "dice", "pledge"];
const COLLECTIONS = new Map([
  ["cafe.thunderbird.daisy.match", { game: "daisy", check: checkDaisy, names: DICE_CHECKS, turns: "turns" }],
  ["cafe.thunderbird.sevenup.match", { game: "sevenup", check: checkSevenUp, names: DICE_CHECKS, turns: "rounds" }],
  ["net.bisks.war.state", { game: "war", check: checkWar, names: ["rules", "pledge"] }],
]);

/**
 * @param {unknown} record Any JSON value, best from `readRecords`.
 * @param {{trustedKeys?: Iterable<string>}} [options] `referee` passes if one of these signed.
 * @returns {Promise<Result>} It never rejects.
 */
export async function checkRecord(record, { trustedKeys = [] } = {}) {
  if (!isObject(record)) return refusal(words.noRecord);
  const collection = COLLECTIONS.get(record.$type);
  if (!collection) {
    const isUntyped = typeof record.$type !== "string" && "matchId" in record;
    return isUntyped ? { ...refusal(words.typeMissing), isUsable: true } : refusal(words.noRecord);
  }
  if (collection.turns && countRolls(record[collection.turns]) > MAX_ROLLS) return refusal(words.tooManyRolls);
  if (!globalThis.crypto?.subtle) return unchecked(words.noCrypto);
  try {
    return await runChecks(record, collection, [...trustedKeys]);
  } catch (error) {
    console.error(error);
    return unchecked(words.cannotCheck);
  }
}

const unchecked = (problem) => ({
  ok: false, isUsable: false, game: null, checks: {}, problems: {}, problem, signedBy: null, coin: null, rolls: [], war: null,
});

const refusal = (problem) => ({ ...unchecked(problem), checks: { shape: "failed" }, problems: { shape: problem } });

function countRolls(turns) {
  if (!Array.isArray(turns)) return 0;
  return turns.reduce((count, turn) => count + (Array.isArray(turn?.rolls) ? turn.rolls.length : 0), 0);
}

async function runChecks(record, { game, check, names }, trustedKeys) {
  const checks = {};
  const problems = {};
  const note = (name, problem) => {
    checks[name] = problem ? "failed" : "passed";
    if (problem) problems[name] = problem;
  };

  note("shape", shapeProblems[game](record));
  const hasBot = game === "daisy" && !problems.shape && record.players.some((player) => player.bot);
  for (const name of [...names, ...(hasBot ? ["bot"] : []), "referee"]) checks[name] = "not provable";
  const workings = problems.shape ? {} : await check(record, note);
  const signer = await signerOf(record, game);
  if (signer === false) note("referee", words.badSignature);
  else if (signer && trustedKeys.includes(signer)) note("referee");

  const problem = Object.values(problems).join(" ") || null;
  return { ...unchecked(problem), ok: !problem, isUsable: true, game, checks, problems, signedBy: signer || null, ...workings };
}
