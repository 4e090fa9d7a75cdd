// A Daisy record as frames and words.
import { MAX_SOLVED_TARGET } from "../checker/strategy.js";
import { analyse } from "./analysis.js";
import { button, count, die, el, panel } from "./dom.js";
import { playersOf } from "./players.js";

const FORFEITS = { away: "resigned or left", "no-reveal": "did not reveal a link" };

function percent(share) {
  const whole = Math.round(100 * share);
  if (whole === 0 && share > 0) return "under 1%";
  return whole === 100 && share < 1 ? "over 99%" : `${whole}%`;
}

export function daisy(record, { ok }) {
  const players = playersOf(record);
  const [won, lost] = [record.winner - 1, 2 - record.winner];
  const [winner, loser] = [players[won].name, players[lost].name];
  const frames = framesOf(record, players);
  const last = frames.at(-1);
  const reason = record.forfeitReason;
  const forfeit = reason ? ` ${loser} ${FORFEITS[reason] ?? "ran out of time"}.` : "";
  if (ok) {
    last.notes[won] = "winner";
    last.told += forfeit;
  }
  const analysis = ok && record.turns.length > 0 && record.target <= MAX_SOLVED_TARGET && analyse(record);
  const { shares, plays } = analysis;
  return {
    title: `Daisy, first to ${record.target}`,
    headline: `${winner} wins${reason ? " by forfeit" : ""}`,
    summary: `${winner} ${last.figures[won]}, ${loser} ${last.figures[lost]}.${forfeit}`,
    players,
    frames,
    swing: analysis && {
      shares,
      caption: `Chance to win. Higher is better for ${players[0].name}.`,
      say: (at) => `${players[0].name} ${percent(shares[at])} · ${players[1].name} ${percent(1 - shares[at])}`,
      marks: plays.map((play) => play.costliest).filter(Boolean),
    },
    details: (seek) =>
      analysis &&
      panel(
        "The costliest choices",
        el("div.columns", plays.map((play, seat) => el("div", tellPlay(play, players[seat], seek)))),
        el("p.muted.small", "Dots on the chart mark them. Chances assume best play from each point on."),
      ),
  };
}

function framesOf({ target, firstPlayer, turns }, players) {
  const [frames, scores] = [[], [0, 0]];
  const add = (seat, told, note, tray) => {
    const notes = scores.map((_, each) => (each === seat ? note : ""));
    frames.push({ figures: [...scores], notes, seat, told, tray });
  };
  add(null, `First to ${target}. A 1 takes the turn's points, unless they are banked.`);
  add(firstPlayer - 1, `The coin says that ${players[firstPlayer - 1].name} starts.`);
  turns.forEach(({ player, rolls, end }, turn) => {
    const seat = player - 1;
    const { name, glaze } = players[seat];
    const lead = `Turn ${turn + 1}: ${name}`;
    const tray = (upTo) => () => rolls.slice(Math.max(0, upTo - 12), upTo).map((face) => die(face, glaze));
    let inHand = 0;
    rolls.forEach((face, index) => {
      const [rolled, dice] = [`${lead} rolls a ${face}`, tray(index + 1)];
      if (face === 1) return add(seat, `${rolled}${inHand ? ` and loses ${inHand}` : ""}.`, "bust", dice);
      inHand += face;
      if (end !== "win" || index < rolls.length - 1) return add(seat, `${rolled}.`, `+${inHand} in hand`, dice);
      scores[seat] += inHand;
      add(seat, `${rolled} and reaches ${scores[seat]}.`, "", dice);
    });
    if (end === "bank") {
      scores[seat] += inHand;
      add(seat, `${lead} banks ${inHand}.`, `banked ${inHand}`, tray(rolls.length));
    }
  });
  return frames;
}

function tellPlay({ made, right, costliest }, { name, glaze }, seek) {
  const heading = el(`h3.swatch.${glaze}`, name);
  if (!made) return [heading, el("p", "Never had to choose between rolling and banking.")];
  if (!costliest) return [heading, el("p", `No mistake in ${count(made, "choice")}.`)];
  const { turn, scores, inHand, move, cost, at } = costliest;
  const [did, better] = move === "bank" ? ["Banked", "Rolling"] : ["Rolled on with", "Banking"];
  const by = cost < 0.0005 ? "under 0.1" : (100 * cost).toFixed(1);
  const told = `${did} ${inHand} in turn ${turn}, at ${scores.join("–")}. ${better} was ${by}% better.`;
  return [
    heading,
    el("p", `${told} Got ${right} of ${count(made, "choice")} right.`),
    button("button", `Go to turn ${turn}`, () => seek(at)),
  ];
}
