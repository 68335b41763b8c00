// Sends waiting taps to the server, oldest first and one at a time, until each has an answer.

import * as outbox from "./outbox.js";

const PATIENCE_MS = 10_000;
const RETRY_MS = 2_000;
export const SHUT_OUT = "This phone’s link has been revoked, or the group has been deleted.";
const CANNOT_SCORE = "This phone’s link no longer lets it score. Ask for the new score link.";

let sending = false;
let retry;
let onNews = () => {};

/** `listener(group, board)` hears of each board that comes back with an answer. */
export function whenAnswered(listener) {
  onNews = listener;
}

/** Resolves to {status, body}; the status is 0 when nothing usable came back. */
export async function request(url, options = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  try {
    const headers = { Accept: "application/json", ...options.headers };
    const response = await fetch(url, { ...options, headers, signal: abort.signal });
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    return { status: response.status, body: isJson ? await response.json() : null };
  } catch {
    return { status: 0, body: null };
  } finally {
    clearTimeout(timer);
  }
}

function post(tap, token) {
  const body = new URLSearchParams({ id: tap.id, age: Math.max(0, Date.now() - tap.at) });
  for (const [name, values] of Object.entries(tap.fields)) {
    for (const value of [values].flat()) body.append(name, value);
  }
  return request(tap.urls.tap, { method: "POST", body, headers: { "X-CSRFToken": token } });
}

/** The server's last word on a tap, as {state, reason, board}, or null to try again later. */
async function deliver(tap) {
  let answer = await post(tap, document.querySelector("[name=csrfmiddlewaretoken]")?.value ?? "");
  if (answer.status === 403 || answer.status === 404) {
    // The token may only have gone stale. A board comes with a fresh one.
    const fresh = await request(tap.urls.poll);
    if ([403, 404].includes(fresh.status)) return { state: "refused", reason: SHUT_OUT };
    if (!fresh.body?.csrf) return null;
    answer = await post(tap, fresh.body.csrf);
    if (answer.status === 403) return { state: "refused", reason: CANNOT_SCORE };
  }
  // A campsite's sign-in page also answers 200, so only a board counts as an answer.
  const state = { 200: "done", 400: "refused", 409: "asked" }[answer.status];
  return state && answer.body?.parts ? { state, reason: answer.body.reason, board: answer.body } : null;
}

function settle(tap, { state, reason, board }) {
  if (board) onNews(tap.group, board);
  const undone = outbox.all().some((other) => other.fields.undo === tap.id);
  if (state === "done" || undone) outbox.remove(tap.id);
  else outbox.update(tap.id, { state, reason });
}

export async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  try {
    for (let tap; (tap = outbox.all().find((each) => each.state === "waiting")); ) {
      if (!tap.sent) outbox.update(tap.id, { sent: true });
      const verdict = await deliver(tap);
      if (!verdict) {
        retry = setTimeout(send, RETRY_MS);
        return;
      }
      settle(tap, verdict);
    }
  } finally {
    sending = false;
  }
}

addEventListener("online", send);
