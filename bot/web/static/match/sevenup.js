// A Seven-Up record as frames and words.
import { count, die, el, panel } from "./dom.js";
import { playersOf } from "./players.js";

const SPECIALS = {
  11: "snake eyes",
  22: "ballerina",
  33: "brooklyn forest",
  44: "square pair",
  55: "puppy paws",
  66: "boxcars",
  56: "yo-leven",
  65: "yo-leven",
};
const MOST_DRAWN = 96;

const special = (roll) => SPECIALS[roll.join("")];
const pairs = (rolls, glaze) =>
  rolls.map((roll) => el(special(roll) ? "span.pair.special" : "span.pair", roll.map((face) => die(face, glaze))));

export function sevenup(record) {
  const players = playersOf(record);
  const longest = [0, 0];
  const frames = [];
  const add = (seat, told, tray) =>
    frames.push({ figures: [...longest], notes: ["longest round", "longest round"], seat, told, tray });
  add(null, "Roll two dice until they total 7. Three rounds each: who can last longest?");
  const rounds = record.rounds.map(({ player, rolls }, round) => {
    const seat = player - 1;
    const { name, glaze } = players[seat];
    rolls.forEach((roll, index) => {
      const total = roll[0] + roll[1];
      const remark = total === 7 ? `out after ${count(index + 1, "roll")}` : special(roll);
      longest[seat] = Math.max(longest[seat], index + 1);
      add(seat, `Round ${round + 1}: ${name} rolls ${total}${remark ? `, ${remark}` : ""}.`, () =>
        pairs(rolls.slice(Math.max(0, index - 3), index + 1), glaze),
      );
    });
    return el(
      "div",
      el("h3", `${round + 1}. ${name}: ${count(rolls.length, "roll")}`),
      el("div.dice", pairs(rolls.slice(-MOST_DRAWN), glaze)),
    );
  });
  const figures = record.summary.map(
    (its, seat) =>
      `${players[seat].name}: longest ${its.longest}, quickest ${its.quickest}, ${count(its.specials, "special")}.`,
  );
  return {
    title: "Seven-Up",
    headline: players.map(({ name }) => name).join(" and "),
    summary: figures.join(" "),
    players,
    frames,
    details: () => panel("The rounds", el("div.columns", rounds), el("p.muted.small", "Gold marks a special roll.")),
  };
}
