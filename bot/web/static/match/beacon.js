// The round of drand that a salt names, and how to confirm what the browser cannot.
import { QUICKNET } from "../checker/pledge.js";
import { el, hashes } from "./dom.js";

const GENESIS = 1_692_803_367;
const PERIOD = 3;

export const timeOf = ({ round }) =>
  new Date(1000 * (GENESIS + PERIOD * (round - 1))).toISOString().replace("T", " ").replace(".000Z", " UTC");

export function roundDetails(beacon) {
  const href = `https://api.drand.sh/${QUICKNET}/public/${beacon.round}`;
  return [
    hashes(["Round", beacon.round], ["Its time", timeOf(beacon)], ["Its signature, as the record gives it", beacon.signature]),
    el(
      "p",
      "This page has not checked that signature itself. Compare it with ",
      el("a", { href, rel: "noreferrer" }, `round ${beacon.round} at drand`),
      ", or give the record to ",
      el("code", "daisychain verify"),
      ".",
    ),
  ];
}
