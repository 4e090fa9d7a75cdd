// A shape gives nothing for a value that fits, or else the misfit's path and a complaint.
import { isObject, isUnicode, utf8 } from "./json.js";
import { words } from "./words.js";

const mustBe = (fits, complaint) => (value) => (fits(value) ? undefined : [complaint]);
const both = (first, second) => (value) => first(value) ?? second(value);
const optional = (shape) => (value) => (value === undefined ? undefined : shape(value));
const nullable = (shape) => (value) => optional(shape)(value ?? undefined);
const oneOf = (...values) => mustBe((value) => values.includes(value), words.notOneOf(values));

const integer = (least, most = Infinity) => (value) => {
  if (!Number.isInteger(value)) return [words.notInteger];
  if (value < least) return [words.tooLow(least)];
  if (value > most) return [words.tooHigh(most)];
};

const listOf = (shape, least, most = Infinity) => (value) => {
  if (!Array.isArray(value)) return [words.notList];
  if (value.length < least) return [words.tooFew(least)];
  if (value.length > most) return [words.tooMany(most)];
  for (const [index, each] of value.entries()) {
    const misfit = shape(each);
    if (misfit) return [index, ...misfit];
  }
};

const objectOf = (shapes) => (value) => {
  if (!isObject(value)) return [words.notObject];
  for (const [name, shape] of Object.entries(shapes)) {
    const misfit = shape(value[name]);
    if (misfit) return [name, ...(value[name] === undefined ? [words.missing] : misfit)];
  }
};

const perSeat = (shape) => listOf(shape, 2, 2);
const ANY_TEXT = mustBe((value) => typeof value === "string", words.notText);
const TEXT = both(ANY_TEXT, mustBe(isUnicode, words.notUnicode));
const matching = (pattern, complaint, most = Infinity) =>
  both(TEXT, mustBe((text) => text.length <= most && pattern.test(text), complaint));

const within = (graphemes, bytes) => {
  const count = (text) => [...new Intl.Segmenter().segment(text)].length;
  const fits = (text) => utf8(text).length <= bytes && (text.length <= graphemes || count(text) <= graphemes);
  return both(TEXT, mustBe(fits, words.tooLong));
};

function isTime(text) {
  const found = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.\d+)?(?:Z|([+-])(\d\d):(\d\d))$/.exec(text);
  if (!found) return false;
  const [, local, sign, hours = 0, minutes = 0] = found;
  const time = new Date(`${local}Z`);
  const offset = hours * 60 + Number(minutes);
  const utc = new Date(time - (sign === "-" ? -offset : offset) * 60_000);
  const isOnCalendar = (date) => date.getUTCFullYear() >= 1 && date.getUTCFullYear() <= 9999;
  // A Date takes 30 February for a day in March.
  return offset < 24 * 60 && [time, utc].every(isOnCalendar) && time.toISOString().startsWith(local);
}

const LABEL_TAIL = "([a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?";
const HANDLE = matching(RegExp(`^([a-zA-Z0-9]${LABEL_TAIL}\\.)+[a-zA-Z]${LABEL_TAIL}$`), words.notHandle, 253);
const DID = matching(/^did:[a-z]+:[\w.:%-]*[\w.-]$/, words.notDid, 2048);
const TID = matching(/^[2-7a-j][2-7a-z]{12}$/, words.notTid);
const hex = (digits) => matching(RegExp(`^[0-9a-f]{${digits}}$`), words.notHex(digits));
const HASH = hex(64);
const TIME = both(TEXT, mustBe(isTime, words.notTime));
const SEAT = integer(1, 2);
const FACE = integer(1, 6);
const FLAG = optional(oneOf(true));
const SIGNATURE_PART = matching(/^.{0,2048}$/su, words.tooLong);
const POST = objectOf({
  uri: matching(/^at:\/\/[!-~]+$/, words.notUri, 8192),
  cid: matching(/^[a-zA-Z0-9+=]{8,256}$/, words.notCid),
});
const ROUND = objectOf({ round: integer(1, 3e10), signature: hex(96) });

const CHAIN_ENDS = { commitments: perSeat(HASH), lastReveals: perSeat(HASH) };
const CHAINS = {
  ...CHAIN_ENDS,
  rechains: optional(listOf(objectOf({ fromRoll: integer(1, 2 ** 53 - 1), ...CHAIN_ENDS }), 0, 100)),
};
const PROOF = {
  v: oneOf(1),
  pledge: HASH,
  secret: HASH,
  salt: objectOf({ kind: oneOf("post", "phrase", "click"), value: HASH, post: optional(POST), beacon: optional(ROUND) }),
  level: optional(oneOf("easy", "steady", "perfect")),
  selfHeld: optional(listOf(SEAT, 1, 2)),
  houseCopy: FLAG,
  signature: optional(objectOf({ key: SIGNATURE_PART, value: SIGNATURE_PART })),
};
const MATCH = { seat: SEAT, firstPlayer: SEAT, createdAt: TIME, house: optional(POST) };

const DAISY = objectOf({
  matchId: TID,
  ...MATCH,
  ...CHAINS,
  target: integer(1, 1000),
  players: perSeat(objectOf({ did: DID, handle: HANDLE, glaze: ANY_TEXT, bot: FLAG })),
  turns: listOf(
    objectOf({ player: SEAT, rolls: listOf(FACE, 1, 10_000), end: oneOf("bank", "bust", "win", "forfeit") }),
    0,
    10_000,
  ),
  winner: SEAT,
  ending: oneOf("won", "forfeit"),
  forfeitReason: optional(oneOf("turn-timeout", "away", "no-reveal")),
  daisychain: optional(objectOf(PROOF)),
});

const SEVEN_UP = objectOf({
  // Early web records have ids that are not TIDs.
  matchId: both(TEXT, mustBe((text) => utf8(text).length === 13, words.notIdSized)),
  ...MATCH,
  players: perSeat(objectOf({ did: DID, handle: HANDLE, diceStyle: ANY_TEXT, bot: optional(oneOf(true, false)) })),
  rounds: listOf(objectOf({ player: SEAT, rolls: listOf(perSeat(FACE), 1) }), 6, 6),
  handoffs: listOf(ANY_TEXT, 0, 5),
  summary: perSeat(objectOf({ longest: integer(0), quickest: integer(0), specials: integer(0) })),
  daisychain: optional(objectOf({ ...PROOF, ...CHAINS })),
});

const COUNT = integer(0, 2 ** 52 - 1);
const CARD = objectOf({ rank: integer(2, 15), suit: nullable(oneOf(..."♠♥♦♣")), label: within(4, 16) });
const WAR_RULES = objectOf({
  warCards: oneOf("1", "2", "3"),
  aceRank: oneOf("high", "low"),
  midWarBust: oneOf("concede", "split"),
  roundCap: oneOf("none", "26", "52"),
  jokers: oneOf("off", "on"),
});
const WAR = objectOf({
  wins: COUNT,
  losses: COUNT,
  draws: COUNT,
  gamesPlayed: COUNT,
  current: nullable(objectOf({
    rules: WAR_RULES,
    player: listOf(CARD, 0, 54),
    computer: listOf(CARD, 0, 54),
    round: COUNT,
    log: listOf(within(200, 400), 0, 30),
    final: nullable(objectOf({ player: CARD, computer: CARD })),
    startedAt: TIME,
  })),
  lastResult: nullable(objectOf({
    winner: oneOf("player", "computer", "draw"),
    reason: oneOf("war-bust", "out-of-cards", "round-cap", "round-cap-tie"),
    playerCards: COUNT,
    computerCards: COUNT,
    rounds: COUNT,
    rules: WAR_RULES,
    at: TIME,
    daisychain: optional(objectOf({ ...PROOF, matchId: TID, did: DID })),
  })),
  asks: nullable(listOf(objectOf({ kind: TEXT, text: within(500, 2000), at: TIME }), 0, 5)),
  updatedAt: TIME,
});

function misfitProblem(shape, record) {
  const misfit = shape(record);
  return misfit && words.misfit(misfit.slice(0, -1).join("."), misfit.at(-1));
}

function copyProblem({ players, seat, daisychain }) {
  if (players[seat - 1].bot) return words.botsCopy(seat);
  if (seat !== 1 && daisychain?.houseCopy) return words.houseCopySeat;
}

function daisyExtrasProblem({ players, ending, forfeitReason }) {
  if (players[0].glaze === players[1].glaze) return words.sameGlaze;
  if ((ending === "forfeit") !== Boolean(forfeitReason)) return words.forfeitReason;
}

export const shapeProblems = {
  daisy: (record) => misfitProblem(DAISY, record) ?? copyProblem(record) ?? daisyExtrasProblem(record),
  sevenup: (record) => misfitProblem(SEVEN_UP, record) ?? copyProblem(record),
  war: (record) => misfitProblem(WAR, record),
};
