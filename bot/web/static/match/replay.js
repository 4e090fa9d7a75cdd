// The table, and the controls that step through a game's frames.
import { button, el, fill, panel } from "./dom.js";

const STEP_MS = 900;
const LONGEST_MS = 90_000;

/** A frame is `{figures, notes, seat, told, tray}`, with a figure and a note for each seat. */
export function replay({ players, frames, swing }) {
  const last = frames.length - 1;
  const tiles = players.map(({ name, glaze }) =>
    el(`div.tile.${glaze}`, el("bdi", { title: name }, name), el("b"), el("small")),
  );
  const [tray, told, place] = [el("div.tray.dice"), el("p.told"), el("span.muted.small")];
  const slider = el("input", { type: "range", min: 0, max: last, "aria-label": "Place in the game" });
  const chart = swing && last > 0 && swingChart(swing, players);
  const play = button("button.primary", "", () => (timer ? pause() : start()));
  const step = (by) => () => seek((at + by + frames.length) % frames.length);
  const node = panel(
    "Replay",
    place,
    el("div.tiles", tiles),
    tray,
    told,
    chart?.node,
    slider,
    el("div.controls", play, button("button", "Back", step(-1)), button("button", "Step", step(1))),
  );
  let at, timer;

  function show(index) {
    const frame = frames[(at = index)];
    tiles.forEach((tile, seat) => {
      tile.classList.toggle("active", frame.seat === seat);
      fill(tile.children[1], String(frame.figures[seat]));
      fill(tile.children[2], frame.notes[seat]);
    });
    fill(tray, frame.tray?.());
    fill(told, frame.told);
    fill(place, `${at} / ${last}`);
    slider.value = at;
    slider.setAttribute("aria-valuetext", frame.told);
    if (chart) chart.mark(at);
  }

  function setTimer(next) {
    clearInterval(timer);
    timer = next;
    fill(play, timer ? "Pause" : at === last ? "Replay" : "Play");
    node.classList.toggle("running", Boolean(timer));
    // A screen reader could not keep up with play.
    told.setAttribute("aria-live", timer ? "off" : "polite");
  }

  function start() {
    const tick = () => (at < last && node.isConnected ? show(at + 1) : pause());
    setTimer(setInterval(tick, Math.min(STEP_MS, LONGEST_MS / last)));
    if (at === last) show(0);
  }

  const pause = () => setTimer(null);

  function seek(index) {
    show(index);
    pause();
  }

  slider.oninput = () => seek(slider.valueAsNumber);
  node.id = "replay";
  node.classList.add("felt");
  seek(last);
  return { node, seek: (index) => (seek(index), slider.focus()) };
}

/** `shares` are seat 1's, from 0 to 1, and there is one for each frame. */
function swingChart({ shares, caption, say, marks = [] }, players) {
  const width = shares.length - 1;
  const point = (share, x) => `${x} ${(100 - 100 * share).toFixed(1)}`;
  const area = (side, seat) => {
    const edge = shares.map((share, x) => point(side(share, 0.5), x)).join(" ");
    return el(`path.area.${players[seat].glaze}`, { d: `M0 50 ${edge}V50z` });
  };
  const [cursor, now] = [el("path.cursor"), el("div.level")];
  const node = el(
    "figure.chart",
    el("figcaption", caption),
    el(
      "svg",
      { viewBox: `0 -5 ${width} 110`, preserveAspectRatio: "none", "aria-hidden": "true" },
      [Math.max, Math.min].map(area),
      el("path.rule", { d: `M0 50H${width}` }),
      el("path.line", { d: `M${shares.map(point).join(" ")}` }),
      marks.map(({ at, seat }) => el(`path.dot.${players[seat].glaze}`, { d: `M${point(shares[at], at)}h0.001` })),
      cursor,
    ),
    now,
  );
  const mark = (at) => {
    cursor.setAttribute("d", `M${at} 0V100`);
    fill(now, say(at));
  };
  return { node, mark };
}
