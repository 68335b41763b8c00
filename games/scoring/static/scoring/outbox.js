// Taps that the server has not yet accepted, kept in localStorage so that they outlive the tab.
//
// Each tap has a key of its own, so two tabs never overwrite each other's. Both may send the same
// tap, which is harmless: the server does a repeated one only once.
//
// A tap: {id, at, turn, group, groupName, urls: {tap, poll}, fields, about, state, barred, reasons, twin, sent}. Its
// state is "waiting", or "asked" or "refused" once it needs a decision from the player. Taps outlive
// upgrades, so this shape may only grow. `twin` is the other phone's round that it was asked about.
// Show a tap with `labelOf` (labels.js) and `reasonOf` (refusals.js): its own `label` and `reason` are
// in the language of the time, for a tab that still runs an earlier release.
// A tap at a night's table has `night` (the night's name) and `place` (its heat and table), and no group.
// Its `where` is that place in words, which is all that the earliest have.

const PREFIX = "palace.tap.1.";
const unstored = new Map(); // when storage is full or forbidden, taps last as long as the page
const listeners = [];

/** A random UUID. crypto.randomUUID does not exist on plain HTTP. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function write(tap) {
  try {
    localStorage.setItem(PREFIX + tap.id, JSON.stringify(tap));
    unstored.delete(tap.id);
  } catch {
    unstored.set(tap.id, tap);
  }
  changed();
}

function changed() {
  for (const listener of listeners) listener();
}

/** Every tap of every group, in the order they were made. */
export function all() {
  const stored = storedKeys().map(read).filter((tap) => tap?.fields && !unstored.has(tap.id));
  return [...stored, ...unstored.values()].sort((a, b) => a.turn - b.turn);
}

/** A round that was undone before it could be sent cancels out. */
export function countWaiting(taps) {
  const waiting = taps.filter((tap) => tap.state === "waiting");
  const cancelled = ({ id, fields }) => waiting.some((other) => other.fields.undo === id || other.id === fields.undo);
  return waiting.filter((tap) => !cancelled(tap)).length;
}

export function add(tap) {
  const at = Date.now();
  // The clock can stand still or be put back; the order must not.
  const turn = Math.max(at, ...all().map((earlier) => earlier.turn + 1));
  write({ id: newId(), at, turn, state: "waiting", ...tap });
}

/** Does nothing if another tab has settled the tap meanwhile. */
export function update(id, changes) {
  const tap = all().find((each) => each.id === id);
  if (tap) write({ ...tap, ...changes });
}

export function remove(id) {
  unstored.delete(id);
  if (storedKeys().includes(PREFIX + id)) localStorage.removeItem(PREFIX + id);
  changed();
}

export function onChange(listener) {
  listeners.push(listener);
}

addEventListener("storage", (event) => {
  if (event.key?.startsWith(PREFIX)) changed();
});

addEventListener("beforeunload", (event) => {
  if (unstored.size) event.preventDefault();
});
