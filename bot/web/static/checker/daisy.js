import { checkDice } from "./dice.js";
import { custodyProblem, pledgeProblem } from "./pledge.js";
import { MAX_SOLVED_TARGET, followsLevel } from "./strategy.js";
import { words } from "./words.js";

export async function checkDaisy(record, note) {
  const { players, daisychain: proof } = record;
  const brokenRule = daisyRulesProblem(record);
  note("rules", brokenRule);
  const recorded = record.turns.flatMap((turn) => turn.rolls.map((face) => [face]));
  const { problem, ...thrown } = await checkDice("daisy", record, record, recorded);
  note("dice", problem);
  if (!proof) return thrown;

  const brokenPledge = await daisyPledgeProblem(record, proof, recorded.length);
  // Where both seats held their own chains, the pledge decided nothing.
  if (brokenPledge || proof.selfHeld?.length !== 2) note("pledge", brokenPledge);
  if (players.some((player) => player.bot)) {
    const isSolved = proof.level !== "perfect" || record.target <= MAX_SOLVED_TARGET;
    if (record.forfeitReason && !players[record.winner - 1].bot) note("bot", words.botForfeits);
    else if (proof.level && isSolved && !brokenRule) note("bot", botProblem(record, proof.level));
  }
  return thrown;
}

const pointsOf = (rolls) => rolls.reduce((sum, face) => sum + face, 0);

function daisyRulesProblem({ turns, target, firstPlayer, winner, forfeitReason }) {
  const needs = { 1: target, 2: target };
  let due = firstPlayer;
  let last;
  for (const [index, { player, rolls, end }] of turns.entries()) {
    const turn = index + 1;
    if (last === "win" || last === "forfeit") return words.turnAfterEnd(turn);
    if (player !== due) return words.wrongTurn(turn, due);
    let inHand = 0;
    let forced;
    for (const face of rolls) {
      if (forced) return words.turnGoesOn(turn, forced);
      inHand += face;
      if (face === 1) forced = "bust";
      else if (inHand >= needs[player]) forced = "win";
    }
    const isPossible = forced ? end === forced : end === "bank" || (end === "forfeit" && forfeitReason);
    if (!isPossible) return words.wrongEnd(turn, end);
    if (end === "bank") needs[player] -= inHand;
    due = 3 - due;
    last = end;
  }
  if (last !== "win") return forfeitReason ? undefined : words.notWon(target);
  if (forfeitReason) return words.notForfeited;
  if (winner === due) return words.wrongWinner(3 - due);
}

async function daisyPledgeProblem(record, proof, rolls) {
  const [first, second] = record.players;
  if (first.bot) return words.botInSeat1;
  if (Boolean(second.bot) !== Boolean(proof.level)) return words.levelWithoutBot;
  if (second.bot && proof.selfHeld?.includes(2)) return words.botSelfHeld;
  const terms = ["daisy", record.matchId, record.target, proof.level ?? "", first.did];
  return (await pledgeProblem(proof, terms)) ?? custodyProblem(proof, record, rolls);
}

function botProblem({ turns, target }, level) {
  const needs = { 1: target, 2: target };
  for (const [index, { player, rolls, end }] of turns.entries()) {
    // After a turn's last die the bot has no say, unless it banks.
    const choices = end === "bank" ? rolls.length : rolls.length - 1;
    for (let count = 1; player === 2 && count <= choices; count++) {
      const inHand = pointsOf(rolls.slice(0, count));
      const banks = count === rolls.length;
      if (!followsLevel(level, needs[2], needs[1], inHand, banks)) return words.botStrays(index + 1, banks, inHand, level);
    }
    if (end === "bank") needs[player] -= pointsOf(rolls);
  }
}
