// A WAR state's last game as frames and words.
import { count, el, panel } from "./dom.js";

const PLAYERS = [
  { name: "Player", glaze: "jade" },
  { name: "Computer", glaze: "brick" },
];
const HEADLINES = { player: "The player wins", computer: "The computer wins", draw: "A draw" };
const RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split(" ");
const ENDINGS = { "out-of-cards": "One side took every card.", "war-bust": "One side had too few cards for a war." };

const label = (card) => (card >= 52 ? "Joker" : RANKS[card % 13] + "♠♥♦♣"[Math.floor(card / 13)]);
const drawn = (card) => el(`span.playing.${card >= 13 && card < 39 ? "red" : ""}`, card >= 52 ? "🃏" : label(card));

export function war({ lastResult: result, wins, losses, draws }, { war: played }) {
  const totals = `${wins} won, ${losses} lost, ${draws} drawn`;
  const told = {
    title: "WAR",
    headline: result ? HEADLINES[result.winner] : "No finished game",
    summary: `The record claims ${totals}. It has no pledged deal, so there is nothing to replay.`,
  };
  if (!played) return told;
  const { counts, flips, deckSize, rounds, wars, biggestPot, playerCards, computerCards } = played;
  const held = [deckSize / 2, ...counts];
  const withNotes = (figures) => ({ figures, notes: figures.map((each) => (each === 1 ? "card" : "cards")) });
  const short = result?.winner === "player" ? PLAYERS[1] : PLAYERS[0];
  const frames = flips.map(({ cards, pot, seat }, index) => {
    const isLast = index === rounds - 1;
    const untaken = isLast && played.reason === "war-bust" ? `${short.name} has too few cards for the war, and loses` : "The pot is split";
    const takes = seat === null ? untaken : `${PLAYERS[seat].name} takes ${pot}`;
    return {
      ...withNotes([counts[index], isLast ? computerCards : deckSize - counts[index]]),
      seat,
      told: `Round ${index + 1}: ${pot > 2 ? "a war, then " : ""}${cards.map(label).join(" against ")}. ${takes}.`,
      tray: () => cards.map(drawn),
    };
  });
  const ending = played.isEndless ? "The decks repeated, so it would never end." : ENDINGS[played.reason];
  const [most, fewest] = [Math.max, Math.min].map((pick) => held.reduce((a, b) => pick(a, b)));
  return {
    ...told,
    summary: `${playerCards}–${computerCards} on cards after ${count(rounds, "round")}.`,
    players: PLAYERS,
    frames: [{ ...withNotes([held[0], held[0]]), told: "Each flips a card, and the higher takes both. A tie is a war." }, ...frames],
    swing: {
      shares: held.map((cards) => cards / deckSize),
      caption: "Cards held by the player",
      say: (at) => `${held[at]} of ${deckSize}`,
    },
    details: () =>
      panel(
        "The card count",
        el("p", `The player held between ${fewest} and ${most} cards. The game had ${count(wars, "war")}, and its biggest pot was ${biggestPot} cards.`),
        el("p", ending ?? "It ended at the round limit."),
      ),
  };
}
