// Starts /check: takes files, pasted text or an address, and shows each record in them.
import { readRecords } from "../checker/reading.js";
import { FetchError, fetchRecords, isAddress } from "./addresses.js";
import { byId, el, fill, panel, plain } from "./dom.js";
import { canCheck, check, clear, gameOf, say, show } from "./show.js";

const MOST_RECORDS = 500;
const MOST_BYTES = 10_000_000;
const TOO_MUCH = "Give fewer at once, or use daisychain verify, which takes any number.";
const [form, box, chooser] = ["give", "text", "file"].map(byId);
let latest = 0;

async function textOf(file) {
  if (file.size > MOST_BYTES) throw new FetchError(`${file.name} is over 10 MB. ${TOO_MUCH}`);
  const bytes = new Uint8Array(await file.arrayBuffer().catch(() => {
    throw new FetchError(`${file.name} could not be read. Choose a file, and not a folder.`);
  }));
  // PowerShell and Notepad may save as UTF-16.
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2)];
  return new TextDecoder(encoding).decode(bytes);
}

/** An offline copy holds its record, and a paste from chat may have a code fence. */
function unwrapped(text) {
  const found = text.match(/^\s*<!doctype html[^]*?id="record">([^]*?)<\/script>/i) ?? text.match(/^\s*```\w*([^]*)```\s*$/);
  return found ? found[1] : text;
}

async function take(getTexts) {
  const mine = ++latest;
  clear();
  fill(byId("list"));
  if (!canCheck()) return;
  say("Checking…");
  try {
    const items = (await getTexts()).flatMap((text) => [...readRecords(unwrapped(text))]);
    if (!items.length) throw new FetchError("There is no record there. Paste one, or choose the file that a result's Download gave you.");
    if (items.length > MOST_RECORDS) throw new FetchError(`That is over ${MOST_RECORDS} records. ${TOO_MUCH}`);
    const checks = [];
    for (const item of items) if (mine === latest) checks.push(await check(item));
    if (mine !== latest) return;
    // The first that fails is shown, so that the verdict is never better than the worst.
    const first = Math.max(0, checks.findIndex(({ ok }) => !ok));
    if (items.length > 1) offer(items, checks, first);
    show(items[first], checks[first]);
  } catch (error) {
    if (!(error instanceof FetchError)) throw error;
    if (mine === latest) say("✗ Nothing was checked.", plain(error.message), false);
  }
  if (mine === latest) byId(byId("list").firstChild ? "list" : "verdict").scrollIntoView({ block: "nearest" });
}

function offer(items, checks, first) {
  const options = checks.map((checked, index) => {
    const game = checked.ok && gameOf(items[index].value, checked);
    return el("option", `${index + 1}. ${game ? `✓ ${game.title}: ${game.headline}` : `✗ ${plain(checked.problem)}`}`);
  });
  const select = el("select", options);
  select.selectedIndex = first;
  select.onchange = () => show(items[select.selectedIndex], checks[select.selectedIndex]);
  const good = checks.filter(({ ok }) => ok).length;
  fill(byId("list"), panel(`${good} of ${items.length} records passed`, el("label", "Show", select)));
}

const takeFiles = (files) => take(() => Promise.all([...files].map(textOf)));

function takeText() {
  const text = box.value.trim();
  take(() => (isAddress(text) ? fetchRecords(text, form.dataset) : [text]));
}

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
