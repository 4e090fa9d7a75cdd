// Answers each line of stdin, `[action, ...arguments]`, with a line from the checker beside it.
import { createHash } from "node:crypto";
import { createInterface } from "node:readline";
import { checkRecord } from "./check.js";
import { facesOf } from "./dice.js";
import { readRecords } from "./reading.js";
import { winChances } from "./strategy.js";
import { playWar } from "./war.js";

// The same hash without the trip to another thread, which is most of a check's time in Node.
crypto.subtle.digest = async (name, data) => createHash(name).update(new Uint8Array(data)).digest();

const actions = {
  check: (text, trustedKeys) => checkRecord(readRecords(`[${text}]`)[0], { trustedKeys }),
  read: (base64) => readRecords(Buffer.from(base64, "base64")),
  facesOf,
  playWar,
  winChances,
};

for await (const line of createInterface({ input: process.stdin })) {
  const [action, ...given] = JSON.parse(line);
  try {
    console.log(JSON.stringify(await actions[action](...given)));
  } catch (error) {
    console.log(JSON.stringify({ thrown: error.message }));
  }
}
