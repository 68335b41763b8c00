// Sends the page's plain forms without reloading, and keeps it up to date with its room.
// The server draws every position and decides everything.

import { gettext } from "../common/words.js";
import { listen, NO_SIGNAL, parse, POLL_MS, request } from "../scoring/live.js";
import "../rulebook/copy.js";
import { callAttention, keepTime } from "./attention.js";
import { closeCounts, watchHand } from "./hand.js";
import { draw, room, skipAhead, watchTaps } from "./stage.js";

// Milliseconds between asks for news.
const THINKING = { first: 150, slowest: 3_000 };
const POLL = { pushed: 8_000, unpushed: POLL_MS };
const SIGN_OF_LIFE_MS = 12_000; // whoever only listens is taken to be away
const FRESH_MS = 1_000; // a table that has waited longer to be shown has the wrong time on its clock
const SLOW_MS = 700;
const ADVICE_MS = 90_000; // a busy site works out advice last
const UNREACHED = gettext("The site cannot be reached. Your game is safe: try again in a moment.");

const main = document.querySelector("main");
const troubleLine = document.querySelector("#trouble");

let queue = Promise.resolve(); // one request at a time, each drawn before the next
let sending = false;
let asking = false;
let askedAt = Date.now();
let pause = THINKING.first;
let doubtful = false; // the page may be behind, since a request failed
let update; // the latest table that the site sent unasked, while it waits its turn
let latest; // the revision that it last told of
let reviewed;
let timer;

const isAdvice = (address) => /[?&](hint|review)=/.test(address);
const untilSignOfLife = () => Math.max(askedAt + SIGN_OF_LIFE_MS - Date.now(), 1);
const inTurn = (work) => (queue = queue.then(work).catch(reportError));

function trouble(words) {
  troubleLine.textContent = words;
  troubleLine.hidden = !words;
}

/** Holds up the queue, or the next request could send the browser somewhere else. */
function leaveFor(address) {
  location.replace(address);
  return new Promise(() => {});
}

/** Resolves to the answer's markup, "" if there is no news, or null if nothing usable came. */
async function fetchRoom(address, query, options = {}) {
  askedAt = Date.now();
  const url = new URL(address, location);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  const { ok, barred, movedTo, text } = await request(url, { ...options, ...(isAdvice(address) && { patience: ADVICE_MS }) });
  if (movedTo || barred) return leaveFor(movedTo || room().dataset.address);
  return ok ? text : null;
}

async function show(markup, options) {
  const stamp = room().dataset.stamp;
  const drawing = markup ? draw(markup, options) : null;
  if (markup) keepTime(room(), ask);
  callAttention(room());
  offerTheAddress();
  const overdue = room().dataset.news && setTimeout(skipAhead, untilSignOfLife());
  await drawing;
  clearTimeout(overdue);
  pause = stamp === room().dataset.stamp ? Math.min(pause * 1.3, THINKING.slowest) : THINKING.first;
  planTheNextAsk();
  fetchReview();
}

/** People send what is in the address bar, so it must let a friend in. It is the room's own
 * address, since a past game's would bring that game back at a reload. */
function offerTheAddress() {
  const { address, code } = room().dataset;
  const invitation = `${address}?code=${code}`;
  if (code && location.pathname + location.search !== invitation) history.replaceState(null, "", invitation);
}

function ask() {
  if (asking) return;
  asking = true;
  inTurn(async () => {
    asking = false;
    const { address, stamp } = room().dataset;
    const markup = await fetchRoom(address, { since: stamp, ...(document.hidden && { hidden: 1 }) });
    doubtful = markup === null;
    if (!sending) trouble(doubtful ? NO_SIGNAL : "");
    await show(markup);
  });
}

function planTheNextAsk() {
  clearTimeout(timer);
  const { news, thinking } = room().dataset;
  const waits = [thinking !== undefined && pause, doubtful && POLL.unpushed, news && (pushed() ? POLL.pushed : POLL.unpushed)];
  if (news) waits.push(untilSignOfLife());
  if (waits.some(Boolean)) timer = setTimeout(ask, Math.min(...waits.filter(Boolean)));
}

/** What the player asked for. A second press is ignored until the first has been answered. */
function perform(address, options, drawing) {
  if (sending) return;
  sending = true;
  skipAhead();
  const slow = setTimeout(trouble, SLOW_MS, isAdvice(address) ? gettext("Working out a hint…") : gettext("Sending…"));
  inTurn(async () => {
    const markup = await fetchRoom(address, { since: "" }, options);
    clearTimeout(slow);
    [sending, doubtful] = [false, markup === null];
    trouble(doubtful ? UNREACHED : "");
    await show(markup, drawing);
  });
}

/** It takes a while, so it waits outside the queue. */
async function fetchReview() {
  const link = main.querySelector("[data-review]");
  if (!link || reviewed === link.href) return;
  reviewed = link.href;
  const markup = await fetchRoom(link.href, { since: "" });
  const review = markup && parse(markup).querySelector("[data-live=review]");
  if (review && main.querySelector("[data-review]")?.href === link.href) main.querySelector("[data-live=review]").replaceWith(review);
}

main.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (!["move", "do"].includes(button?.name)) return;
  event.preventDefault();
  const from = button.matches(".held") ? button.getBoundingClientRect() : null;
  const body = new URLSearchParams(new FormData(event.target));
  body.set(button.name, button.value);
  closeCounts();
  if (button.closest(".game-menu")) {
    button.closest(".game-menu").open = false;
    main.querySelector(".game").focus({ preventScroll: true });
  }
  perform(event.target.action, { method: "POST", body }, { from, asked: true });
});
main.addEventListener("click", (event) => {
  const hint = event.target.closest(".hint-link");
  if (hint) {
    event.preventDefault();
    perform(hint.href, {}, { whole: true, asked: true });
  } else if (event.target.closest(".pile")) main.querySelector("[data-only-move]")?.click();
});

// The second button of a question may open below the fold.
main.addEventListener("toggle", ({ target }) => target.matches(".sure[open]") && target.scrollIntoView({ block: "nearest" }), { capture: true });

// A stamp starts with the revision. News of the player's own move may come before its answer does.
const shownRevision = () => parseInt(room().dataset.stamp, 10);
function heard(revision) {
  latest = revision;
  inTurn(() => !update && latest !== shownRevision() && ask());
}
function onUpdate(table) {
  if (table.game !== room().dataset.game) skipAhead();
  if (!update) inTurn(showUpdate);
  update = { ...table, at: Date.now() };
}
/** It gives way to a request, which brings a table of its own. */
function showUpdate() {
  const { revision, markup, at } = update;
  update = null;
  if (revision > shownRevision() && Date.now() - at < FRESH_MS && !asking && !sending) return show(markup);
  if (latest !== shownRevision()) ask();
}
const pushed = room().dataset.news ? listen(room().dataset.news, heard, onUpdate) : () => false;
if (room().dataset.news) {
  // A browser slows a hidden tab's timers to one a minute, but not a worker's.
  new Worker(new URL("ticks.js", import.meta.url)).onmessage = () => document.hidden && Date.now() - askedAt > POLL.unpushed && ask();
  document.addEventListener("visibilitychange", () => !document.hidden && ask());
  addEventListener("online", ask);
}

watchTaps(main);
watchHand(main);
main.querySelector(".game")?.focus({ preventScroll: true });
keepTime(room(), ask);
show("");
