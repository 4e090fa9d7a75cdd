// Checks one record, and draws the page from that same value.
import { checkRecord } from "../checker/check.js";
import { daisy } from "./daisy.js";
import { byId, el, fill, plain } from "./dom.js";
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

export const check = (record, trustedKeys = pageKeys) => checkRecord(record, { trustedKeys });

/** Say why there is nothing to check, and take away whatever else was shown. */
export function refuse(problem) {
  clear();
  if (!isGiven) fill(byId("result"), el("h1", "No result to rely on"));
  showServed(false);
  say("✗ This can't be checked.", plain(problem), false);
}

// The server made these from the record as it sent it.
function showServed(isShown) {
  for (const node of document.querySelectorAll(".as-served")) node.hidden = !isShown;
}

export function gameOf(record, checked) {
  return checked.checks.shape === "passed" && GAMES[checked.game](record, checked);
}

export function show(record, checked, source = isGiven ? "site" : verdict.dataset.source) {
  if (!checked.isUsable) return refuse(checked.problem);
  const game = gameOf(record, checked);
  const headline = checked.ok ? game.headline : "No result to rely on";
  const doubt = game?.frames ? "The replay shows only what the record claims." : "";
  clear();
  fill(
    byId("result"),
    game && el("p.eyebrow", game.title, dateOf(checked.game === "war" ? record.lastResult?.at : record.createdAt)),
    el(isGiven ? "h2" : "h1", headline),
    el("p.muted", checked.ok ? game.summary : doubt),
  );
  if (!isGiven) document.title = `${headline} · ${game.title ?? "Game record"} · Daisychain`;
  const table = game.frames && replay(game);
  const details = game.details?.(table.seek);
  fill(byId("game"), table?.node, details && el("div", { id: "details" }, details));
  showServed(checked.ok);
  fill(byId("check"), explain(record, checked, source, (keys) => compare(record, keys)));
  say(...verdictOf(record, checked, source), checked.ok);
}

/** As under `verify --trust`, a record fails unless one of these keys signed it. */
async function compare(record, keys) {
  const checked = await check(record, keys);
  const problem = checked.problem ?? "The key that you gave did not sign it.";
  show(record, checked.checks.referee === "passed" ? checked : { ...checked, ok: false, problem }, "visitor");
  byId("signer").focus();
}

function dateOf(stamp) {
  const date = new Date(stamp);
  return isNaN(date) ? "" : el("span.muted", ` · ${date.toLocaleDateString("en-GB", { dateStyle: "medium" })}`);
}
