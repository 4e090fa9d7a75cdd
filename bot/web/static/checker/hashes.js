import { utf8 } from "./json.js";

export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));

/** Hash the parts, joined by bars: the manual's H(a, b, c). */
export async function hashParts(...parts) {
  const text = parts.join("|");
  return { text, digest: toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", utf8(text)))) };
}

/** Go up a chain. Links are hex, and their raw bytes are hashed. */
export async function climb(link, steps) {
  let bytes = fromHex(link);
  for (let step = 0; step < steps; step++) bytes = await crypto.subtle.digest("SHA-256", bytes);
  return toHex(new Uint8Array(bytes));
}
