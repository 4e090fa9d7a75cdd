// Starts a match page or a single file, from the record that it holds.
import { readRecords } from "../checker/reading.js";
import { byId } from "./dom.js";
import { canCheck, check, say, show } from "./show.js";

const text = byId("record").textContent.trim();
const download = byId("download");
if (download) {
  download.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  download.hidden = false;
}

if (canCheck()) {
  say("Checking…");
  const items = [...readRecords(text)];
  const item = items.length === 1 ? items[0] : { problem: "this page should hold exactly one record" };
  show(item, await check(item));
}
