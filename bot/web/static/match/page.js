// Starts a match page or a single file, from the record that it holds.
import { readRecords } from "../checker/reading.js";
import { byId } from "./dom.js";
import { canCheck, check, refuse, say, show } from "./show.js";

const text = byId("record").textContent.trim();
const download = byId("download");
if (download) {
  download.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  download.hidden = false;
}

if (canCheck()) {
  say("Checking…");
  try {
    const [record, ...others] = readRecords(text);
    if (others.length) refuse("This page should hold one record, but holds several.");
    else show(record, await check(record));
  } catch (error) {
    refuse(error.message);
  }
}
