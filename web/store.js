// The browser's store, and this tab's place in it for unsaved work.

// Other pages of the same site share the store.
const PREFIX = "wallslide/";
const COPIES = "unsaved/";

const own = `${COPIES}${Date.now()}-${Math.random().toString(36).slice(2)}.ron`;
let inUse = [];
let isLost = false;

// Merely naming the store throws where it is blocked.
function store() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

export function isBlocked() {
  return store() === null;
}

export function read(name) {
  return store()?.getItem(PREFIX + name) ?? undefined;
}

export function write(name, text) {
  let isWritten = true;
  try {
    store().setItem(PREFIX + name, text);
  } catch {
    isWritten = false;
  }
  if (name === own) isLost = !isWritten;
  return isWritten;
}

export function remove(name) {
  store()?.removeItem(PREFIX + name);
  if (name === own) isLost = false;
}

// A page on plain HTTP has no locks, so there the work of other open tabs is offered too.
export async function claimOwnCopy() {
  if (isBlocked() || !navigator.locks) return;
  navigator.locks.request(PREFIX + own, () => new Promise(() => {}));
  inUse = (await navigator.locks.query()).held.map((lock) => lock.name);
}

export function ownCopy() {
  return own;
}

export function isOwnCopyLost() {
  return isLost;
}

export function abandonedCopies() {
  const isAbandoned = (key) => key.startsWith(PREFIX + COPIES) && !inUse.includes(key);
  const keys = Object.keys(store() ?? {}).filter(isAbandoned);
  return keys.sort().map((key) => key.slice(PREFIX.length));
}
