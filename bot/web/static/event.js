// Keeps a tournament's page fresh. It changes only what differs, so the reader keeps their place,
// their focus and the rounds that they have opened.
const EVERY_MS = 15_000;

const fresh = document.getElementById("fresh");
const wanted = fresh.querySelector("input");
const parts = document.getElementById("parts");

function update(old, next) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== next.data) old.data = next.data;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const kind = (node) => `${node.nodeName} ${node.id ?? ""}`;
  const coming = [...next.childNodes];
  const kinds = new Set(coming.map(kind));
  for (const child of [...old.childNodes]) if (!kinds.has(kind(child))) child.remove();
  let at = old.firstChild;
  for (const child of coming) {
    // Spaces between elements have no id, and must not push an element out of its place.
    while (child.id && at?.nodeType === Node.TEXT_NODE) at = at.nextSibling;
    if (at && kind(at) === kind(child)) {
      update(at, child);
      at = at.nextSibling;
    } else {
      old.insertBefore(child, at);
    }
  }
  while (at) {
    const spare = at;
    at = at.nextSibling;
    spare.remove();
  }
}

function isInSight(element) {
  const { top } = element.getBoundingClientRect();
  const isFolded = element.matches("details:not([open]) > :not(summary) *");
  return parts.contains(element) && !isFolded && top >= 0 && top < innerHeight;
}

function show(page) {
  // Hold still what has the focus, or else the first thing in sight, as rounds come in above it.
  const held = [document.activeElement, ...parts.querySelectorAll("[id]")];
  const anchor = scrollY > 0 && held.find(isInSight);
  const top = anchor && anchor.getBoundingClientRect().top;
  for (const id of ["status", "parts"]) update(document.getElementById(id), page.getElementById(id));
  if (anchor?.isConnected) scrollBy(0, anchor.getBoundingClientRect().top - top);
}

async function refresh() {
  try {
    if (wanted.checked && !document.hidden) {
      const answer = await fetch(location.pathname);
      // It is no longer published, and the page that says so replaces this one.
      if (answer.status === 404) location.reload();
      if (answer.ok) show(new DOMParser().parseFromString(await answer.text(), "text/html"));
    }
  } catch (error) {
    // The connection may be back for the next try.
    if (!(error instanceof TypeError)) throw error;
  }
  if (parts.dataset.live === "true") setTimeout(refresh, EVERY_MS);
  else wanted.disabled = true;
}

fresh.querySelector("a").hidden = true;
fresh.querySelector("label").hidden = false;
setTimeout(refresh, EVERY_MS);
