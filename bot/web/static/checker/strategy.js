// Daisy solved exactly, and the bot's three levels.

export const MAX_SOLVED_TARGET = 100;
const TIE = 1e-9;
const CONVERGED = 1e-14;
const BANKS_AT = { easy: 10, steady: 20 };

// turnStarts[mine][theirs] is the mover's chance as a turn starts, by the points each still needs.
const turnStarts = Array.from({ length: MAX_SOLVED_TARGET + 1 }, () => new Float64Array(MAX_SOLVED_TARGET + 1).fill(0.5));
let solvedTo = 0;

/** The mover's chance to win by rolling and by banking. Needs count banked points only. */
export function winChances(myNeed, theirNeed, inHand) {
  // Banking only ever lowers a need, so this order meets solved entries alone.
  while (solvedTo < Math.max(myNeed, theirNeed)) {
    solvedTo += 1;
    for (let smaller = 1; smaller <= solvedTo; smaller++) solvePair(solvedTo, smaller);
  }
  const theirs = turnStarts[theirNeed];
  const [roll] = rollOn(myNeed, theirNeed, theirs[myNeed], inHand);
  return { roll, bank: inHand ? 1 - theirs[myNeed - inHand] : null };
}

export function followsLevel(level, myNeed, theirNeed, inHand, banks) {
  if (level !== "perfect") return banks === inHand >= BANKS_AT[level];
  const { roll, bank } = winChances(myNeed, theirNeed, inHand);
  return Math.abs(bank - roll) <= TIE || banks === bank > roll;
}

// Two positions lead to each other by a bust. Each chance is piecewise linear in the other, so
// Newton's method lands on the answer as soon as it finds the right pieces.
function solvePair(first, second) {
  for (let guess = turnStarts[second][first - 1]; ; ) {
    const [mine, mySlope] = rollOn(first, second, guess, 0);
    const [theirs, theirSlope] = rollOn(second, first, mine, 0);
    if (Math.abs(theirs - guess) < CONVERGED) {
      turnStarts[first][second] = mine;
      turnStarts[second][first] = theirs;
      return;
    }
    guess += (theirs - guess) / (1 - mySlope * theirSlope);
  }
}

const winsByHand = new Float64Array(MAX_SOLVED_TARGET + 6);
const bustsByHand = new Float64Array(MAX_SOLVED_TARGET + 6);

// The chance to win by rolling, and the chance that the turn then ends in a 1.
function rollOn(myNeed, theirNeed, afterBust, inHand) {
  winsByHand.fill(1, myNeed);
  bustsByHand.fill(0, myNeed);
  for (let held = myNeed - 1; ; held--) {
    let win = 1 - afterBust;
    let bust = 1;
    for (let face = 2; face <= 6; face++) {
      win += winsByHand[held + face];
      bust += bustsByHand[held + face];
    }
    if (held === inHand) return [win / 6, bust / 6];
    const bank = 1 - turnStarts[theirNeed][myNeed - held];
    winsByHand[held] = Math.max(bank, win / 6);
    bustsByHand[held] = bank > win / 6 ? 0 : bust / 6;
  }
}
