// Every offline check of a record, as docs/fairness.md has them. docs/contributing.md has the Result.
import { checkDaisy } from "./daisy.js";
import { isObject } from "./json.js";
import { beaconProblem } from "./pledge.js";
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

/** Give the Result for any JSON value. `referee` passes if a trusted did:key signed it. */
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
  const salt = !problems.shape && (game === "war" ? record.lastResult : record)?.daisychain?.salt;
  for (const name of [...names, hasBot && "bot", salt?.beacon && "beacon", "referee"]) {
    if (name) checks[name] = "not provable";
  }
  const workings = problems.shape ? {} : await check(record, note);
  // WebCrypto has no BLS, so a round can fail here but never pass.
  const straySalt = salt?.beacon && (await beaconProblem(salt));
  if (straySalt) note("beacon", straySalt);
  const signer = await signerOf(record, game);
  if (signer === false) note("referee", words.badSignature);
  else if (signer && trustedKeys.includes(signer)) note("referee");

  const problem = Object.values(problems).join(" ") || null;
  return { ...unchecked(problem), ok: !problem, isUsable: true, game, checks, problems, signedBy: signer || null, ...workings };
}
