// Fetches the records at an address that the visitor gave, straight from where they are kept.
import { readRecords } from "../checker/reading.js";

const COLLECTIONS = ["cafe.thunderbird.daisy.match", "cafe.thunderbird.sevenup.match", "net.bisks.war.state"];
const POSTS = "app.bsky.feed.post";
const MOST_LINKS = 100;
const SECONDS = 15;
const BAD_ADDRESS = "That is not the address of a record. Give an at:// address, or the link to a result post or a match page.";

/** Its message is for the visitor. */
class FetchError extends Error {}

const MATCH_ID = /^(?:match\s+)?#?([2-7a-z]{13})\.?$/i;

export const isAddress = (text) => MATCH_ID.test(text) || /^<?(at:|https?:|bsky\.app\/|did:|@)\S+$|^[\w-]+(\.[\w-]+)+(\/\S*)?$/i.test(text);

/** Return `{repo, collection, key}`, or `{page}` for a match page's record, or null. */
function read(given) {
  const text = given.replace(/^<|>$/g, "");
  const [, id] = text.match(MATCH_ID) ?? [];
  if (id) return { page: `${location.origin}/m/${id.toLowerCase()}.json` };
  // Bluesky's other clients use the same paths, and record browsers put the at:// address in theirs.
  const [, author, post] = text.match(/\/profile\/([^/?#]+)(?:\/post\/([^/?#]+))?/) ?? [];
  if (author) return { repo: author.replace(/%3A/gi, ":"), collection: post && POSTS, key: post };
  const at = text.match(/(?:^|at:\/\/?)@?(did:[\w.:%-]+|[\w-]+(?:\.[\w-]+)+)(?:\/([\w-]+\.[\w.-]+)(?:\/([\w.:~-]+))?)?\/?$/i);
  if (at) return { repo: at[1], collection: at[2], key: at[3] };
  const whole = /^https?:/i.test(text) ? text : `https://${text}`;
  if (!URL.canParse(whole)) return null;
  const url = new URL(whole);
  const [repo, collection, key] = ["repo", "collection", "rkey"].map((name) => url.searchParams.get(name));
  if (url.pathname.includes("/xrpc/") && repo) return { repo, collection, key };
  const [, path] = url.pathname.match(/^(.*\/m\/[\w-]+)(?:\.\w+|\/)?$/) ?? [];
  return path ? { page: `${url.origin}${path}.json${url.search}` } : null;
}

async function get(url, missing) {
  const { host } = new URL(url);
  try {
    const answer = await fetch(url, { credentials: "omit", signal: AbortSignal.timeout(SECONDS * 1000) });
    if (answer.ok) return await answer.text();
    throw new FetchError([400, 404, 410].includes(answer.status) ? missing : `${host} answered with error ${answer.status}. Try again later.`);
  } catch (error) {
    if (error instanceof FetchError) throw error;
    throw new FetchError(`Your browser couldn't read from ${host}. Try again, or download the record and choose the file.`);
  }
}

const xrpc = (host, method, query) => `${host.replace(/\/$/, "")}/xrpc/com.atproto.${method}?${new URLSearchParams(query)}`;

async function locate(repo, { plc, appview }) {
  const missing = `No account was found for ${repo}. Check its spelling.`;
  const did = repo.startsWith("did:")
    ? repo
    : JSON.parse(await get(xrpc(appview, "identity.resolveHandle", { handle: repo.toLowerCase() }), missing)).did;
  const url = did.startsWith("did:web:")
    ? `https://${decodeURIComponent(did.slice(8))}/.well-known/did.json`
    : `${plc.replace(/\/$/, "")}/${did}`;
  const { service } = JSON.parse(await get(url, missing));
  return { did, pds: service.find(({ id }) => id.endsWith("#atproto_pds")).serviceEndpoint };
}

async function textsAt({ page, repo, collection, key }, hosts) {
  if (page) return [await get(page, "There is no such match. Copy the whole link from its result.")];
  if (collection && !COLLECTIONS.includes(collection) && !(collection === POSTS && key)) throw new FetchError(BAD_ADDRESS);
  const { did, pds } = await locate(repo, hosts);
  const gone = "There is no record at that address. It may have been deleted.";
  if (!key) {
    const list = (each) => get(xrpc(pds, "repo.listRecords", { repo: did, collection: each, limit: 100 }), gone);
    return Promise.all((collection ? [collection] : COLLECTIONS).map(list));
  }
  const text = await get(xrpc(pds, "repo.getRecord", { repo: did, collection, rkey: key }), gone);
  return collection === POSTS ? citedBy(JSON.parse(text).value, hosts) : [text];
}

async function citedBy(post, hosts) {
  const links = (post.facets ?? []).flatMap((facet) => facet.features.map(({ uri }) => uri));
  const found = [...new Set([...links, post.embed?.external?.uri])].filter(Boolean).slice(0, MOST_LINKS).map(read);
  const records = found.filter((each) => each?.key && COLLECTIONS.includes(each.collection));
  const cited = records.length ? records : found.filter((each) => each?.page);
  if (!cited.length) throw new FetchError("That post links to no record. Give the link to the post with the result.");
  const settled = await Promise.allSettled(cited.map((each) => textsAt(each, hosts)));
  if (settled.every(({ reason }) => reason)) throw settled[0].reason;
  return settled.flatMap(({ value }) => value ?? []);
}

/** Of a collection, this gives the latest 100 records. */
export async function fetchRecords(text, hosts) {
  const address = read(text);
  if (!address) throw new FetchError(BAD_ADDRESS);
  const texts = await textsAt(address, hosts).catch((error) => {
    throw error instanceof FetchError ? error : new FetchError("That address gave an answer that makes no sense. Check it, and try again.");
  });
  const filled = texts.filter((each) => !/^\s*\{\s*"records"\s*:\s*\[\s*\]/.test(each));
  if (!filled.length) throw new FetchError("That account has no game records. Give the link to a result post instead.");
  return filled.flatMap((each) => readRecords(each));
}
