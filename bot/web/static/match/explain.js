// What the check found, what it did not look at, and what is still trusted.
import { roundDetails, timeOf } from "./beacon.js";
import { button, count, el, fill, hashes, panel, plain } from "./dom.js";

// For each check: its name, what passing shows, and why it may be open.
const CHECKS = {
  shape: ["The record's form", "It has the fields that this game's records must have."],
  rules: ["The rules", "Your browser played the game again, and reached the same scores and ending.", "It could not be played again."],
  dice: [
    "The dice",
    "Each seat committed to a chain of hashes. The coin and every roll follow from the next link of both chains, so no die can be changed alone.",
    "The record has no hashes for its dice.",
  ],
  pledge: [
    "The pledge",
    "The pledge is the fingerprint of the house's secret. That secret, mixed with a salt, gives the deal or every chain that the house held.",
    "The record has no pledge, or the house held no chain.",
  ],
  bot: ["The bot's moves", "The bot made only the moves that its level allows.", "Its moves could not be worked out again."],
  beacon: ["The beacon", "", "The salt follows from the signature below. If that is really drand's, a public source of randomness, nobody knew the salt before the round's time."],
  referee: ["The signature", "It fits, so the players' DIDs, the moves and the result are as the key's holder signed them."],
};
const MARKS = { passed: ["✓", "passed"], failed: ["✗", "failed"] };
const SOURCES = {
  site: "this site gives as its own. This page and its checker come from the same site, so that is not independent proof",
  file: "was saved in this file. Whoever made the file chose it, so that is not independent proof",
  visitor: "you gave",
};
const SALTS = {
  post: "That the house didn't pass over one starting post for a later one.",
  phrase: "That the lucky phrase came after the pledge, and couldn't be guessed.",
  click: "That the salt came after the pledge, and wasn't the house's choice.",
};
const ROLLS_AT_ONCE = 200;

const named = (record, game) => (game === "war" ? [] : record.players.filter(({ handle }) => handle !== "handle.invalid"));

/** Return the verdict's lead and the rest of it. */
export function verdictOf(record, { ok, problem, checks, signedBy, game }, source) {
  if (!ok) return ["✗ This record fails.", plain(problem)];
  const isProven = checks[game === "war" ? "pledge" : "dice"] === "passed";
  const luck = game === "war" ? "deal" : "dice";
  const found = isProven ? `The ${luck} and the result add up` : `The record agrees with itself, but the ${luck} can't be checked`;
  const whose = { site: "this site's key", file: "the key saved in this file", visitor: "the key that you gave" };
  const but = named(record, game).length ? " The players' handles are not signed." : "";
  const round = checks.beacon ? " The beacon's signature is not checked here." : "";
  if (checks.referee === "passed") return ["✓ Checked in your browser.", `${found}, and ${whose[source]} signed it.${but}${round}`];
  const signed = signedBy ? "The key that signed it is not confirmed" : "It is unsigned";
  return ["✓ Partly checked in your browser.", `${found}. ${signed}, so who played and how it ended are its holder's word.${round}`];
}

export function explain(record, checked, source, useKey) {
  const isRead = checked.checks.shape === "passed";
  const proof = isRead ? (checked.game === "war" ? record.lastResult : record)?.daisychain : undefined;
  const steps = Object.entries(checked.checks).map(([check, status]) => step(check, status, checked, proof));
  return el(
    "div.columns",
    el("div", panel("What your browser checked", steps), checked.rolls?.length > 0 && rolls(checked)),
    isRead &&
      el(
        "div",
        signer(record, checked, source, useKey),
        panel("What was not checked", list(unchecked(checked, proof))),
        checked.ok && panel("What you still trust", list(trusted(checked, proof))),
      ),
  );
}

const list = (lines) => el("ul", lines.filter(Boolean).map((line) => el("li", line)));

function step(check, status, { problems, checks }, proof) {
  const [name, shows, open = "No key that this page knows has signed it."] = CHECKS[check];
  const [mark, word] = MARKS[status] ?? ["–", check === "beacon" ? "partly checked" : "not provable"];
  const told = { passed: shows, failed: plain(problems[check]) }[status];
  return el(
    "details",
    { open: "" },
    el(`summary.${MARKS[status] ? status : ""}`, el("b", name), " ", el("span.mark", `${mark} ${word}`)),
    el("p", told ?? (checks.shape === "passed" ? open : "The record could not be read this far.")),
    check === "pledge" && proof && hashes(["Pledge", proof.pledge], ["Secret", proof.secret], ["Salt", proof.salt.value]),
    check === "beacon" && roundDetails(proof.salt.beacon),
  );
}

function rolls({ coin, rolls: all }) {
  const box = el("div.rolls");
  const open = (title, { links, text, digest }, rule) => {
    const node = el("details", el("summary", title));
    const pairs = [...links.map((link, seat) => [`Seat ${seat + 1}'s link`, link]), ["The text that is hashed", text]];
    node.addEventListener("toggle", () => node.append(hashes(...pairs, ["Its SHA-256", digest]), el("p", rule())), { once: true });
    return node;
  };
  const working = ({ digest, faces }) => {
    const bytes = digest.match(/../g).map((hex) => parseInt(hex, 16)).filter((byte) => byte < 252);
    const sums = bytes.slice(0, faces.length).map((byte, at) => `Hex ${byte.toString(16).padStart(2, "0")} is ${byte}, and ${byte} mod 6 + 1 = ${faces[at]}.`);
    return `Each die is the next byte under 252. ${sums.join(" ")}`;
  };
  let shown = 0;
  const more = button("button", "Show more rolls", () => {
    box.append(...all.slice(shown, (shown += ROLLS_AT_ONCE)).map((roll) => open(`Roll ${roll.number}: ${roll.faces.join(" and ")}`, roll, () => working(roll))));
    more.hidden = shown >= all.length;
  });
  if (coin) box.append(open("The coin", coin, () => "Seat 1 starts if the first byte is even, and seat 2 if it is odd."));
  more.onclick();
  return panel(`The hashes of ${count(all.length, "roll")}`, el("p.muted.small", "Open any roll to see the die that its hashes give."), box, more);
}

function signer(record, { signedBy, checks, game }, source, useKey) {
  if (!signedBy) {
    const told = checks.referee === "failed" ? "Its signature does not fit, so it was changed or forged." : "Nobody. Anyone can invent a game whose dice add up.";
    return panel("Who signed it", el("p", told));
  }
  const stranger = `That is not a key that ${source === "visitor" ? "you gave" : "this page knows"}. Anyone can sign with a key of their own.`;
  const [input, answer] = [el("input", { type: "text", spellcheck: false, autocapitalize: "off" }), el("p", { role: "alert" })];
  const form = el(
    "form",
    el("label", "Compare it with the key in the house's Bluesky profile record, or one from its operator", input),
    el("div.buttons", el("button", "Compare")),
    answer,
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const keys = input.value.match(/did:key:\w+/g);
    if (keys) useKey(keys);
    else fill(answer, "Paste the whole key, from did:key: to its end.");
  };
  const seats = hashes(...named(record, game).map(({ handle, did }) => [`The DID that is signed for ${plain(handle)}`, did]));
  const told = checks.referee === "passed" ? `That is a key that ${SOURCES[source]}.` : stranger;
  return panel("Who signed it", el("p", el("code", plain(signedBy))), el("p", { id: "signer", tabindex: -1 }, told), seats, form);
}

function unchecked({ game }, proof) {
  return [
    game === "war" ? "The lifetime totals, and any game in progress. They are unsigned." : "The handles. They are unsigned, so whoever holds a copy can change them.",
    proof && [
      "That the pledge was shown before play.",
      proof.salt.kind === "post" && [" The thread can show that, to ", el("code", "daisychain verify --online"), "."],
    ],
    proof?.salt.beacon && "That drand signed the beacon's round.",
    "That the house or the players have published this same record.",
  ];
}

function trusted({ checks, game }, proof) {
  const word = checks.referee === "passed" ? "The signer's word" : "The word of whoever holds this copy";
  const held = proof?.selfHeld?.length;
  const beacon = proof?.salt.beacon;
  const salt = beacon ? `That the pledge was shown before ${timeOf(beacon)}, and that the house didn't pass over one round for another.` : SALTS[proof?.salt.kind];
  return [
    `${word} on who played${game === "daisy" ? ", the banks and any forfeit" : ""}.`,
    !proof && game !== "daisy" && `The same word on all the ${game === "war" ? "cards" : "dice"}.`,
    held && "That the house finishes its matches, and that a player who held their own chain kept it private.",
    proof && !held && [salt, game !== "war" && " And that whoever runs the house didn't look ahead at the dice."],
    ["The checker that came with this page. To use your own, run ", el("code", "daisychain verify --trust KEY"), "."],
  ];
}
