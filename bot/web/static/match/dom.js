// Building elements. A string always becomes text, never markup.

const SVG = new Set(["svg", "path", "rect", "circle"]);

/** `spec` is a tag and its classes, as in "p.muted". A plain object sets attributes. */
export function el(spec, ...parts) {
  const [tag, ...classes] = spec.split(".");
  const node = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  for (const part of parts.flat(3).filter(Boolean)) {
    if (part.constructor !== Object) node.append(part);
    else for (const [name, value] of Object.entries(part)) node.setAttribute(name, value);
  }
  return node;
}

export const byId = (id) => document.getElementById(id);
export const fill = (node, ...parts) => node.replaceChildren(...parts.flat(3).filter(Boolean));
export const panel = (title, ...parts) => el("section.panel", el("h2", title), parts);
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** Drop what could hide or reorder the words around it. */
export const plain = (text) => String(text).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, "").slice(0, 600);

export function button(spec, label, onclick) {
  return Object.assign(el(spec, { type: "button" }, label), { onclick });
}

/** Pairs of a name and a hash. */
export function hashes(...pairs) {
  return el("dl", pairs.map(([name, hash]) => [el("dt", name), el("dd", el("code", plain(hash)))]));
}

const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

export function die(face, glaze) {
  const pips = [...PIPS[face]].map((at) => `M${6 + (at % 3) * 6} ${6 + Math.floor(at / 3) * 6}h0`);
  return el(
    `svg.die.${glaze}`,
    { viewBox: "0 0 24 24", role: "img", "aria-label": face },
    el("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 5 }),
    el("path", { d: pips.join("") }),
  );
}
