// Daisy's luck and choices. Every chance assumes best play by both sides from there on.
import { winChances } from "../checker/strategy.js";

const TIE = 1e-9;

/** `shares` are seat 1's chances: before the coin, after it, and after every roll and bank. */
export function analyse({ target, firstPlayer, turns }) {
  const [needs, shares, choices] = [[target, target], [0.5], [[], []]];
  const land = (seat, chance) => shares.push(seat ? 1 - chance : chance);
  const best = ({ roll, bank }) => Math.max(roll, bank ?? 0);
  land(firstPlayer - 1, winChances(target, target, 0).roll);
  turns.forEach(({ player, rolls, end }, index) => {
    const seat = player - 1;
    const [mine, theirs] = [needs[seat], needs[1 - seat]];
    let inHand = 0;
    let options;
    const choose = (move) => {
      const [cost, scores] = [best(options) - options[move], [target - mine, target - theirs]];
      choices[seat].push({ seat, turn: index + 1, at: shares.length - 1, scores, inHand, move, cost });
    };
    for (const face of rolls) {
      if (inHand) choose("roll");
      inHand += face;
      if (face === 1) land(seat, 1 - winChances(theirs, mine, 0).roll);
      else if (inHand >= mine) land(seat, 1);
      else land(seat, best((options = winChances(mine, theirs, inHand))));
    }
    if (end === "bank") {
      choose("bank");
      land(seat, options.bank);
      needs[seat] -= inHand;
    }
  });
  const plays = choices.map((made) => {
    const mistakes = made.filter(({ cost }) => cost > TIE).sort((a, b) => b.cost - a.cost);
    return { made: made.length, right: made.length - mistakes.length, costliest: mistakes[0] };
  });
  return { shares, plays };
}
