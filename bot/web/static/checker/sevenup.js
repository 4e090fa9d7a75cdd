import { checkDice } from "./dice.js";
import { custodyProblem, pledgeProblem } from "./pledge.js";
import { words } from "./words.js";

export async function checkSevenUp(record, note) {
  note("rules", roundsProblem(record) ?? summaryProblem(record));
  const proof = record.daisychain;
  if (!proof) return {};
  const recorded = record.rounds.flatMap((round) => round.rolls);
  const { problem, ...thrown } = await checkDice("sevenup", record, proof, recorded);
  note("dice", problem);
  note("pledge", await sevenUpPledgeProblem(record, proof, recorded.length));
  return thrown;
}

function roundsProblem({ rounds, firstPlayer }) {
  for (const [index, { player, rolls }] of rounds.entries()) {
    const due = index % 2 ? 3 - firstPlayer : firstPlayer;
    if (player !== due) return words.wrongRound(index + 1, due);
    const seven = rolls.findIndex(([one, another]) => one + another === 7);
    if (seven < 0) return words.roundUnfinished(index + 1);
    if (seven < rolls.length - 1) return words.roundGoesOn(index + 1);
  }
}

function summaryProblem({ rounds, summary }) {
  for (const seat of [1, 2]) {
    const own = rounds.filter((round) => round.player === seat).map((round) => round.rolls);
    const lengths = own.map((rolls) => rolls.length);
    const specials = own.flat().filter(([one, another]) => one === another || one + another === 11).length;
    const figures = { longest: Math.max(...lengths), quickest: Math.min(...lengths), specials };
    for (const [figure, real] of Object.entries(figures)) {
      if (summary[seat - 1][figure] !== real) return words.wrongSummary(seat, figure, real);
    }
  }
}

async function sevenUpPledgeProblem({ matchId, players }, proof, rolls) {
  if (proof.selfHeld || proof.level) return words.sevenUpTerms;
  const terms = ["sevenup", matchId, "", "", players[0].did];
  return (await pledgeProblem(proof, terms)) ?? custodyProblem(proof, proof, rolls);
}
