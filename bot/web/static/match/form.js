// Starts /check: takes files, pasted text or an address, and shows each record in them.
import { readRecords } from "../checker/reading.js";
import { fetchRecords, isAddress } from "./addresses.js";
import { byId, el, fill, panel, plain } from "./dom.js";
import { canCheck, check, clear, gameOf, refuse, say, show } from "./show.js";

const MOST_RECORDS = 500;
const MOST_BYTES = 10_000_000;
const TOO_MUCH = "Give fewer at once, or use daisychain verify, which takes any number.";
const [form, box, chooser] = ["give", "text", "file"].map(byId);
let latest = 0;

/** An offline copy holds its record, and a paste from chat may have a code fence. */
function unwrapped(text) {
  const found = text.match(/^\s*<!doctype html[^]*?id="record">([^]*?)<\/script>/i) ?? text.match(/^\s*```\w*([^]*)```\s*$/);
  return found?.[1];
}

async function recordsIn(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is over 10 MB. ${TOO_MUCH}`);
  try {
    return readRecords(unwrapped(await file.text()) ?? (await file.arrayBuffer()));
  } catch (cause) {
    throw new Error(`${file.name}: ${cause.message}`, { cause });
  }
}

async function recordsFrom(text) {
  if (!text) throw new Error("Paste a record or an address first, or choose a file.");
  return isAddress(text) ? fetchRecords(text, form.dataset) : readRecords(unwrapped(text) ?? text);
}

async function take(read) {
  const mine = ++latest;
  clear();
  fill(byId("list"));
  if (!canCheck()) return;
  say("Checking…");
  try {
    const records = await read();
    if (records.length > MOST_RECORDS) throw new Error(`That is over ${MOST_RECORDS} records. ${TOO_MUCH}`);
    const checks = [];
    for (const record of records) if (mine === latest) checks.push(await check(record));
    if (mine !== latest) return;
    // The first that fails is shown, so that the verdict is never better than the worst.
    const first = Math.max(0, checks.findIndex(({ ok }) => !ok));
    if (records.length > 1) offer(records, checks, first);
    show(records[first], checks[first]);
  } catch (error) {
    if (mine === latest) refuse(error.message);
  }
  if (mine === latest) byId(byId("list").firstChild ? "list" : "verdict").scrollIntoView({ block: "nearest" });
}

function offer(records, checks, first) {
  const options = checks.map((checked, index) => {
    const game = checked.ok && gameOf(records[index], checked);
    return el("option", `${index + 1}. ${game ? `✓ ${game.title}: ${game.headline}` : `✗ ${plain(checked.problem)}`}`);
  });
  const select = el("select", options);
  select.selectedIndex = first;
  select.onchange = () => show(records[select.selectedIndex], checks[select.selectedIndex]);
  const good = checks.filter(({ ok }) => ok).length;
  fill(byId("list"), panel(`${good} of ${records.length} records passed`, el("label", "Show", select)));
}

const takeFiles = (files) => take(async () => (await Promise.all([...files].map(recordsIn))).flat());

const takeText = () => take(() => recordsFrom(box.value.trim()));

form.onsubmit = (event) => {
  event.preventDefault();
  takeText();
};
box.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey || isAddress(box.value.trim()))) form.onsubmit(event);
};
chooser.onchange = () => {
  if (chooser.files.length) takeFiles(chooser.files);
  // So that the same file can be chosen again after an edit.
  chooser.value = "";
};
document.onpaste = ({ clipboardData, target }) => {
  if (clipboardData.files.length) takeFiles(clipboardData.files);
  else if (!target.closest("input, textarea")) {
    box.value = clipboardData.getData("text");
    takeText();
  }
};
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type !== "drop") return;
    if (event.dataTransfer.files.length) return takeFiles(event.dataTransfer.files);
    box.value = event.dataTransfer.getData("text");
    takeText();
  });
}
