// `readRecords` gives 1.0 as a `Number` object, because a record's strict types tell it from 1.

export const utf8 = (text) => new TextEncoder().encode(text);

export const isObject = (value) => Object.prototype.toString.call(value) === "[object Object]";

/** Say whether text is free of half surrogate pairs, which JSON can spell and UTF-8 cannot. */
export const isUnicode = (text) => !/\p{Surrogate}/u.test(text);

/** Write RFC 8785's canonical JSON, or throw for a value that has none. */
export function canonicalJson(value) {
  if (Array.isArray(value)) return `[${value.map(canonicalJson)}]`;
  if (isObject(value)) {
    const field = (name) => `${canonicalJson(name)}:${canonicalJson(value[name])}`;
    return `{${Object.keys(value).sort().map(field)}}`;
  }
  const isInexact = typeof value === "number" && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER);
  if (isInexact || (typeof value === "string" && !isUnicode(value))) throw new RangeError();
  return JSON.stringify(value);
}
