import { isObject, utf8 } from "./json.js";
import { words } from "./words.js";

const MAX_BYTES = 1_000_000;
const MAX_DEPTH = 64;
const MAX_DIGITS = 4300;
// An array of pages is the deepest that records are wrapped.
const MAX_OPEN_ARRAYS = 2;

const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
const SCALAR_FIELD = String.raw`(?!"\$type")${STRING}\s*:\s*(?:${STRING}|[\w.+-]+)`;
const ARRAY_START = RegExp(String.raw`\[|\{\s*(?:${SCALAR_FIELD}\s*,\s*)*"records"\s*:\s*\[`, "y");
const ARRAY_END = RegExp(String.raw`\](?:\s*(?:,\s*${SCALAR_FIELD}\s*)*\})?`, "y");
const QUOTED = RegExp(STRING, "y");
const NUMBER = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/y;
const CONSTANTS = { true: true, false: false, null: null, NaN, Infinity, "-Infinity": -Infinity };
const PICTURE = /^(?:\ufffdPNG|\ufffd{3,4}\0|RIFF.{1,4}WEBP)/s;

/**
 * Give the values in text, or in a file's bytes: bare, in envelopes, in arrays or one a line. There
 * is at least one, or else an Error names the first fault. A copy through JSON turns 1.0 into 1.
 */
export function readRecords(input) {
  const text = typeof input === "string" ? input : decodeFile(new Uint8Array(input));
  if (PICTURE.test(text)) throw new Error(words.picture);
  const reader = new JsonReader(text.replace(/\r\n?/g, "\n"));
  const records = [];
  let openArrays = 0;
  while (reader.nextItem()) {
    if (openArrays && reader.take(ARRAY_END)) openArrays -= 1;
    else if (openArrays < MAX_OPEN_ARRAYS && reader.take(ARRAY_START)) openArrays += 1;
    else records.push(reader.item(openArrays));
  }
  if (openArrays) throw new Error(words.cutShort);
  if (!records.length) throw new Error(words.empty);
  return records;
}

function decodeFile(bytes) {
  const [first, second] = bytes;
  let encoding = "utf-8";
  if (first === 0 || (first === 0xfe && second === 0xff)) encoding = "utf-16be";
  else if (second === 0 || (first === 0xff && second === 0xfe)) encoding = "utf-16le";
  return new TextDecoder(encoding).decode(bytes);
}

const isDeeper = (value, room) =>
  (isObject(value) || Array.isArray(value)) &&
  (room === 0 || Object.values(value).some((child) => isDeeper(child, room - 1)));

class JsonReader {
  constructor(text) {
    this.whole = this.text = text;
    this.start = this.at = 0;
  }

  /** Go to the next item, and see no further than its limit. Say whether there is one. */
  nextItem() {
    this.text = this.whole;
    // \s takes in the byte-order mark at the seam of two joined files.
    this.take(/[\s,]*/y);
    this.start = this.at;
    this.text = this.whole.slice(0, this.start + MAX_BYTES + 1);
    return this.at < this.text.length;
  }

  take(pattern) {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  sign(character) {
    this.take(/[ \t\n]*/y);
    const isThere = this.text[this.at] === character;
    if (isThere) this.at += 1;
    return isThere;
  }

  item(openArrays) {
    // An envelope's own level is not held against its record.
    let value = this.value(MAX_DEPTH + 1);
    if (utf8(this.text.slice(this.start, this.at)).length > MAX_BYTES) throw new Error(words.tooLarge);
    if (!isObject(value) && !openArrays && !this.take(/[ \t]*(?:\n|$)/y)) this.fail();
    if (isObject(value) && !("$type" in value) && "value" in value) value = value.value;
    const room = MAX_DEPTH - (Array.isArray(value) ? openArrays : 0);
    if (isDeeper(value, room)) throw new Error(words.tooDeep(MAX_DEPTH));
    return value;
  }

  value(room) {
    if (room < 0) throw new Error(words.tooDeep(MAX_DEPTH));
    if (this.sign("[")) return this.members("]", () => this.value(room - 1));
    // Unlike assignment, `fromEntries` takes "__proto__" as a name like any other.
    if (this.sign("{")) return Object.fromEntries(this.members("}", () => this.field(room - 1)));
    if (this.text[this.at] === '"') return this.string();
    const constant = this.take(/true|false|null|NaN|-?Infinity/y);
    return constant ? CONSTANTS[constant[0]] : this.number();
  }

  members(closer, read) {
    const members = [];
    if (this.sign(closer)) return members;
    do members.push(read());
    while (this.sign(","));
    return this.sign(closer) ? members : this.fail();
  }

  field(room) {
    this.take(/[ \t\n]*/y);
    const name = this.string();
    return this.sign(":") ? [name, this.value(room)] : this.fail();
  }

  string() {
    const from = this.at;
    try {
      return JSON.parse(this.take(QUOTED)[0]);
    } catch {
      // A string that never closes is at fault where its line ends.
      if (this.at === from) this.take(/"[^\n]*/y);
      else this.at = from;
      return this.fail();
    }
  }

  number() {
    const [digits, fraction, exponent] = this.take(NUMBER) ?? this.fail();
    const number = Number(digits);
    if (fraction || exponent) return Number.isInteger(number) ? Object(number) : number;
    if (digits.replace("-", "").length > MAX_DIGITS) throw new Error(words.numberTooLong);
    return Number.isFinite(number) ? number : Math.sign(number) * Number.MAX_VALUE;
  }

  fail() {
    const lines = this.text.slice(0, this.at).split("\n");
    if (!"{[".includes(this.text[this.start])) throw new Error(words.notJson(lines.length));
    // The text may stop inside a number or a word such as true.
    if (/^[\w.+-]{0,9}\s*$/.test(this.text.slice(this.at))) {
      throw new Error(this.text.length - this.start > MAX_BYTES ? words.tooLarge : words.cutShort);
    }
    throw new Error(words.brokenJson(lines.length, lines.at(-1).length + 1));
  }
}
