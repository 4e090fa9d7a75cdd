// The house's signature: ECDSA on P-256, by a did:key, over canonical JSON.
import { fromHex, toHex } from "./hashes.js";
import { canonicalJson, isObject, utf8 } from "./json.js";

const BASE58 = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
const P256_PRIME = 0xffffffff00000001000000000000000000000000ffffffffffffffffffffffffn;
const P256_B = 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604bn;
const P256_ORDER = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n;
const ECDSA = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };

/** Gives the key that signed a record, null if it is unsigned, or false if the signature is bad. */
export async function signerOf(record, game) {
  const first = Array.isArray(record.players) ? record.players[0] : null;
  const places = game === "war" ? [record.lastResult?.daisychain] : [record.daisychain, first];
  const holder = places.find((place) => isObject(place) && "signature" in place);
  if (!holder) return null;
  const { key, value } = holder.signature ?? {};
  let point, signature, signed;
  try {
    point = publicPoint(key);
    signature = signatureBytes(value);
    signed = utf8(`daisychain|result|1|${canonicalJson(signedValue(record, game, holder))}`);
  } catch {
    // Too misshapen to have been signed.
    return false;
  }
  const imported = await crypto.subtle.importKey("raw", point, ECDSA, false, ["verify"]);
  return (await crypto.subtle.verify(ECDSA, imported, signature, signed)) && key;
}

function signedValue(record, game, holder) {
  const without = (fields, unsigned) => {
    if (!isObject(fields)) throw new TypeError();
    const isSigned = ([name]) => name !== unsigned && !(fields === holder && name === "signature");
    return Object.fromEntries(Object.entries(fields).filter(isSigned));
  };
  if (game === "war") return { $type: record.$type, lastResult: { ...record.lastResult, daisychain: without(holder) } };
  return {
    ...without(record, "seat"),
    players: record.players.map((player) => without(player, "handle")),
    daisychain: without(record.daisychain, "houseCopy"),
  };
}

function signatureBytes(value) {
  // 64 bytes in unpadded base64url. The last sign's four spare bits are zero.
  const [spelt] = value.match(/^[\w-]{85}[AQgw]$/);
  const bytes = Uint8Array.from(atob(spelt.replaceAll("-", "+").replaceAll("_", "/")), (sign) => sign.charCodeAt(0));
  if (BigInt(`0x${toHex(bytes.slice(32))}`) > P256_ORDER / 2n) throw new RangeError();
  return bytes;
}

// A did:key holds a compressed point, which WebCrypto need not accept.
function publicPoint(key) {
  const [, digits] = key.match(/^did:key:z(Dn[1-9A-HJ-NP-Za-km-z]{46})$/);
  const number = [...digits].reduce((sum, digit) => sum * 58n + BigInt(BASE58.indexOf(digit)), 0n);
  const [, tag, xHex] = number.toString(16).match(/^80240([23])(.{64})$/);
  const x = BigInt(`0x${xHex}`);
  const square = (x ** 3n - 3n * x + P256_B) % P256_PRIME;
  // The prime is 3 modulo 4, so a square's root is its power (p + 1) / 4.
  let y = 1n;
  for (const bit of ((P256_PRIME + 1n) / 4n).toString(2)) y = (y * y * (bit === "1" ? square : 1n)) % P256_PRIME;
  if (x >= P256_PRIME || (y * y) % P256_PRIME !== square) throw new RangeError();
  if (y % 2n !== BigInt(tag) % 2n) y = P256_PRIME - y;
  return fromHex(`04${xHex}${y.toString(16).padStart(64, "0")}`);
}
