// Checks one record, and draws the page from that same value.
import { checkRecord } from "../checker/check.js";
import { daisy } from "./daisy.js";
import { byId, el, fill } from "./dom.js";
import { explain, verdictOf } from "./explain.js";
import { replay } from "./replay.js";
import { sevenup } from "./sevenup.js";
import { war } from "./war.js";

const GAMES = { daisy, sevenup, war };
const verdict = byId("verdict");
const isGiven = verdict.dataset.source === "given";
const pageKeys = verdict.dataset.keys.split(" ").filter(Boolean);

/** Put words in the verdict. `ok` is left out while it is not known. */
export function say(lead, rest, ok) {
  if (ok === undefined) delete verdict.dataset.ok;
  else verdict.dataset.ok = ok;
  verdict.className = { true: "passed", false: "failed" }[ok] ?? "";
  fill(verdict, el("strong", lead), " ", rest);
}

export function clear() {
  for (const id of ["result", "game", "check"]) fill(byId(id));
}

export function canCheck() {
  if (!crypto.subtle) say("Not checked.", "Your browser can only check on an https:// page. Open the offline copy instead.");
  return Boolean(crypto.subtle);
}

/** `item` is from `readRecords`. */
export async function check({ value, problem }, trustedKeys = pageKeys) {
  return problem ? { ok: false, isUsable: false, checks: {}, problem } : checkRecord(value, { trustedKeys });
}

export function gameOf(record, checked) {
  return checked.isUsable && checked.checks.shape === "passed" && GAMES[checked.game](record, checked);
}

export function show(item, checked) {
  const game = gameOf(item.value, checked);
  const headline = checked.ok ? game.headline : "No result to rely on";
  const doubt = game?.frames ? "The replay shows only what the record claims." : "";
  clear();
  fill(
    byId("result"),
    game && el("p.eyebrow", game.title, dateOf(item.value)),
    (game || !isGiven) && el(isGiven ? "h2" : "h1", headline),
    el("p.muted", checked.ok ? game.summary : doubt),
  );
  if (!isGiven) document.title = `${headline} · ${game.title ?? "Game record"} · Daisychain`;
  const table = game.frames && replay(game);
  if (game) fill(byId("game"), table?.node, game.details?.(table?.seek));
  // The server made these from the record as it was sent.
  for (const node of document.querySelectorAll(".as-served")) node.hidden = !checked.ok;
  showChecks(item, checked, isGiven ? "site" : verdict.dataset.source);
}

function showChecks(item, checked, source) {
  const useKey = async (keys) => {
    showChecks(item, await check(item, keys), "visitor");
    byId("signer").focus();
  };
  if (checked.isUsable) fill(byId("check"), explain(item.value, checked, source, useKey));
  say(...verdictOf(checked, source), checked.ok);
}

function dateOf(record) {
  const date = new Date(record.lastResult?.at ?? record.createdAt);
  return isNaN(date) ? "" : el("span.muted", ` · ${date.toLocaleDateString("en-GB", { dateStyle: "long" })}`);
}
