// Cards are numbers from 0: ♠ ♥ ♦ ♣, each from 2 to the ace, and then two jokers.
import { hashParts } from "./hashes.js";
import { pledgeProblem, seedOf } from "./pledge.js";
import { words } from "./words.js";

const FIRST_JOKER = 52;
const ACE = 14;
const JOKER = 15;

const packOf = (rules) => [...Array(rules.jokers === "on" ? 54 : 52).keys()];
const rankOf = (card) => (card >= FIRST_JOKER ? JOKER : (card % 13) + 2);
const capOf = (rules) => (rules.roundCap === "none" ? Infinity : Number(rules.roundCap));

function byCount(mine, theirs) {
  if (mine === theirs) return { winner: "draw", reason: "round-cap-tie" };
  return { winner: mine > theirs ? "player" : "computer", reason: "round-cap" };
}

export async function checkWar(record, note) {
  const { current, lastResult: result } = record;
  const impossible = totalsProblem(record) || (current && currentProblem(current)) || (result && resultProblem(result));
  if (impossible) note("rules", impossible);
  const proof = result?.daisychain;
  if (impossible || !proof) return {};

  const { rules } = result;
  const war = playWar(rules, await dealWar(rules, proof));
  const figures = ["winner", "reason", "rounds", "playerCards", "computerCards"];
  const wrong = figures.find((figure) => result[figure] !== war[figure]);
  note("rules", wrong && words.wrongResult(wrong, war[wrong]));
  const values = [rules.warCards, rules.aceRank, rules.midWarBust, rules.roundCap, rules.jokers];
  note("pledge", await pledgeProblem(proof, ["war", proof.matchId, values.join(), "", proof.did]));
  return { war };
}

function totalsProblem({ wins, losses, draws, gamesPlayed, lastResult }) {
  if (gamesPlayed !== wins + losses + draws) return words.wrongTotal;
  if (lastResult && !{ player: wins, computer: losses, draw: draws }[lastResult.winner]) return words.resultNotScored;
}

function currentProblem({ rules, player, computer, round, final }) {
  const held = [...player, ...computer];
  const shown = final ? [final.player, final.computer] : [];
  if ([...held, ...shown].some(({ rank, suit }) => (rank === JOKER) !== !suit)) return words.wrongSuit;
  const numbers = held.map(({ rank, suit }) => (suit ? "♠♥♦♣".indexOf(suit) * 13 + rank - 2 : FIRST_JOKER));
  const due = packOf(rules).map((card) => Math.min(card, FIRST_JOKER));
  if (String(numbers.sort()) !== String(due.sort())) return words.wrongCards;
  if (!player.length || !computer.length) return words.deckEmpty;
  if (round >= capOf(rules)) return words.pastCap;
}

function resultProblem({ rules, winner, reason, playerCards, computerCards }) {
  const isPossible = reason === "war-bust"
    ? winner !== "draw"
    : winner === byCount(playerCards, computerCards).winner && (winner === "draw") === (reason === "round-cap-tie");
  if (!isPossible || playerCards + computerCards > packOf(rules).length) return words.resultDisagrees;
}

async function dealWar(rules, proof) {
  const seed = await seedOf(proof, 1, 0);
  const hashes = await Promise.all(packOf(rules).map((card) => hashParts("war", "card", seed, card)));
  const order = packOf(rules).sort((one, another) => (hashes[one].digest < hashes[another].digest ? -1 : 1));
  return [0, 1].map((side) => order.filter((_, place) => place % 2 === side));
}

/** Flip the player's deck and the computer's, top card first, to the end. */
export function playWar(rules, decks, rounds = 0) {
  const [mine, theirs] = decks.map((deck) => [...deck]);
  const strength = (card) => (rankOf(card) === ACE && rules.aceRank === "low" ? 1 : rankOf(card));
  const position = () => String.fromCharCode(...mine.map(strength), 0, ...theirs.map(strength));
  const needed = Number(rules.warCards) + 1;
  const seen = new Set();
  const counts = [];
  const flips = [];
  let wars = 0;
  let biggestPot = 0;
  let ending;
  while (!ending) {
    seen.add(position());
    const pot = [];
    let lead;
    for (let laid = 1; !lead && Math.min(mine.length, theirs.length) >= laid; laid = needed) {
      for (let pair = 0; pair < laid; pair++) pot.push(mine.shift(), theirs.shift());
      lead = strength(pot.at(-2)) - strength(pot.at(-1));
      if (!lead) wars += 1;
    }
    biggestPot = Math.max(biggestPot, pot.length);
    rounds += 1;
    if (lead) {
      (lead > 0 ? mine : theirs).push(...pot);
    } else if (rules.midWarBust === "split") {
      mine.push(...pot.slice(0, pot.length / 2));
      theirs.push(...pot.slice(pot.length / 2));
    } else {
      ending = { winner: mine.length < needed ? "computer" : "player", reason: "war-bust" };
    }
    counts.push(mine.length);
    flips.push({ cards: pot.slice(-2), pot: pot.length, seat: lead ? Number(lead < 0) : null });
    if (!mine.length || !theirs.length) {
      ending ??= { winner: mine.length ? "player" : "computer", reason: "out-of-cards" };
    } else if (rules.roundCap === "none" ? seen.has(position()) : rounds >= capOf(rules)) {
      ending ??= { ...byCount(mine.length, theirs.length), isEndless: rules.roundCap === "none" };
    }
  }
  const cards = { playerCards: mine.length, computerCards: theirs.length, deckSize: packOf(rules).length };
  return { isEndless: false, ...ending, rounds, ...cards, counts, flips, wars, biggestPot };
}
