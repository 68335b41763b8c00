// Sends waiting taps to the server, oldest first and one at a time, until each has an answer.

import { gettext, LANGUAGE } from "../common/words.js";
import { parse, request } from "./live.js";
import { BARRED, barOf, barredFor } from "./refusals.js";
import * as savedBoards from "./saved-boards.js";
import * as outbox from "./outbox.js";

const RETRY_MS = 2_000;
const LINK_WAITS_MS = 3_000;
const MOST_TWINS = 12;
export const SHUT_OUT = BARRED.shutOut;
const AS_JSON = { Accept: "application/json" };

let token = document.querySelector("[name=csrfmiddlewaretoken]")?.value ?? "";
let sending = false;
let retry;
let followLink = () => {};
const listeners = [];

export const isSending = () => sending;

/** `answered(board, remark)` hears of each board that comes back, `landed(tap, revision)` of each
 * tap that a night has taken, and `paused()` of each pause. */
export function report(to) {
  listeners.push(to);
}

const tell = (what, ...news) => listeners.forEach((listener) => listener[what]?.(...news));

/** Asks for news. Resolves to {board} if there is some, {heard} if the site answered, or {noAccess}. */
export async function poll(url, stamp = "") {
  const asked = Date.now();
  const { status, barred, json: body, headers } = await request(`${url}?stamp=${stamp}`, { headers: AS_JSON });
  if (barred) {
    await savedBoards.remove(url.replace(/poll\/$/, ""));
    return { noAccess: true };
  }
  const clock = Number(headers?.get("Palace-Clock"));
  if (!clock || (status !== 204 && !body?.facts)) return {};
  token = body?.csrf ?? token;
  const answered = Date.now();
  return { heard: true, board: body, skew: Math.round(clock - (asked + answered) / 2), took: answered - asked };
}

function post(tap, more) {
  const body = new URLSearchParams({ id: tap.id });
  for (const [name, values] of Object.entries({ ...tap.fields, ...more })) {
    for (const value of [values].flat()) body.append(name, value);
  }
  return request(tap.urls.tap, { method: "POST", body, headers: { ...AS_JSON, "X-CSRFToken": token } });
}

function twins() {
  const asked = outbox.all().filter((other) => other.state === "asked" && other.twin);
  return { twins: asked.map((other) => other.twin.id).slice(-MOST_TWINS) };
}

/** The first release stored a tap's time only by the phone's clock, which may be wrong. */
function addSiteTimes(skew) {
  let at = 0;
  for (const tap of outbox.all().filter(({ fields }) => !fields.at)) {
    at = Math.max(at + 1, tap.at + skew);
    outbox.update(tap.id, { fields: { ...tap.fields, at } });
  }
}

/** The server's last word on a tap, as {state, barred, reason, reasons, twin, board}, or null to try again later. */
async function deliver(tap) {
  if (!tap.fields.at) {
    const { noAccess, heard, skew } = await poll(tap.urls.poll);
    if (!heard) return noAccess ? barredFor("noAccess") : null;
    addSiteTimes(skew);
    const timed = outbox.all().find(({ id }) => id === tap.id);
    return timed ? deliver(timed) : { state: "done" }; // another tab has sent it
  }
  let answer = await post(tap, twins());
  if (answer.barred) {
    // The token may only have gone stale. A board comes with a fresh one.
    const { noAccess, board } = await poll(tap.urls.poll);
    if (noAccess) return barredFor("noAccess");
    if (!board) return null;
    if (!board.can_score) return barredFor("cannotScore");
    answer = await post(tap, twins());
  }
  const state = { 200: "done", 400: "refused", 409: "asked" }[answer.status];
  const board = answer.json;
  return state && board?.facts ? { state, reason: board.reason, reasons: board.reasons, twin: board.twin, board } : null;
}

/** The same for a tap at a night's table (games/nights/taps.py), which goes to the page that it was made on. */
async function deliverToNight(tap) {
  const attempt = () => post(tap, { waited: Math.max(0, Date.now() - tap.at) });
  let answer = await attempt();
  if (answer.barred) {
    const page = await request(tap.urls.tap);
    if (!page.ok && !page.barred) return null;
    token = parse(page.text).querySelector("[name=csrfmiddlewaretoken]")?.value ?? token;
    if (page.ok) answer = await attempt();
  }
  if (answer.barred) return barredFor("shutOut");
  if (!answer.ok && answer.status !== 400) return null;
  const { revision, reason = gettext("That night is not taking results. Tell the organiser."), reasons } = answer.json ?? {};
  return revision === undefined ? { state: "refused", reason, reasons } : { state: "done", revision };
}

async function settle(tap, { state, barred, reason, reasons = { [LANGUAGE]: reason }, twin, board, revision }) {
  if (board) await savedBoards.save(board); // first, so that the tap is at all times in one or the other
  if (board) tell("answered", board, state === "done" ? reason : "");
  if (revision !== undefined) tell("landed", tap, revision);
  const undone = outbox.all().some((other) => other.fields.undo === tap.id);
  if (state === "done" || undone) outbox.remove(tap.id);
  else outbox.update(tap.id, { state, barred, reason, reasons, twin });
}

export async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  try {
    for (let tap; (tap = outbox.all().find((each) => each.state === "waiting")); ) {
      if (!tap.sent) outbox.update(tap.id, { sent: true });
      const answer = await (tap.night ? deliverToNight : deliver)(tap);
      if (!answer) {
        retry = setTimeout(send, RETRY_MS);
        return;
      }
      await settle(tap, answer);
    }
  } finally {
    sending = false;
    tell("paused");
    followLink();
  }
}

export const isBarred = (tap) => Boolean(barOf(tap));

/** Taps that were refused for want of a link go again once the phone has one. */
export function retryAfterNewLink(group) {
  const barred = (tap) => tap.group === group && isBarred(tap);
  for (const tap of outbox.all().filter(barred)) outbox.update(tap.id, { state: "waiting", reason: "" });
}

/** So that the next page has the round just tapped. With a poor signal, it goes without. */
function holdLink(event) {
  const link = event.target.closest("a[href]:not([href^='#'])");
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || link?.target;
  if (!sending || !link || elsewhere || event.defaultPrevented) return;
  event.preventDefault();
  followLink = () => {
    followLink = () => {};
    location.assign(link.href);
  };
  setTimeout(() => followLink(), LINK_WAITS_MS);
}

addEventListener("online", send);
addEventListener("click", holdLink);
