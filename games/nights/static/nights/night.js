// Keeps the #live part of a night's page up to date (games/nights/live.py), and sends its buttons without leaving it.

import { gettext, LANGUAGE } from "../common/words.js";
import { byId, setText } from "../scoring/dom.js";
import { keepUp, NO_SIGNAL, parse, request } from "../scoring/live.js";
import * as outbox from "../scoring/outbox.js";
import { isDoubleTap, isPressing, watchPresses } from "../scoring/presses.js";
import { report, send, SHUT_OUT } from "../scoring/sending.js";
import { guardButtons } from "../scoring/settling.js";
import "../scoring/sync.js";
import { forgetPage, keepPage } from "./kept-page.js";
import * as results from "./results.js";
import { fitWall, watchWall } from "./wall.js";

const READING_MS = 8_000; // after that, news takes away what was said of the last tap
const SLOW_MS = 700;
const NOT_SENT = gettext("No signal, so that may not have been saved. Try again when the signal is back.");
const IGNORED = gettext("That tap did nothing, because the button had only just changed. Tap again.");

const live = () => byId("live");
const revisionOf = (part) => Number(new URL(part.dataset.live, location).searchParams.get("seen"));
const shown = () => revisionOf(live());
let redraw; // see settling.js
let askNow;
let next; // the part that the site last drew, while a finger is on the screen
let trouble = "";
let remark = ""; // about the last press
let submitting = false;
let leaving = false;
let isKept = false;
let saidAt = 0;

function showSignal() {
  setText(byId("signal"), remark || trouble);
  byId("signal").hidden = !(remark || trouble);
}

function say(words) {
  remark = words;
  showSignal();
}

function swap(fresh) {
  const old = live();
  const focused = old.contains(document.activeElement) && document.activeElement;
  for (const { id } of old.querySelectorAll("details[open]")) fresh.querySelector(`[id="${id}"]`)?.toggleAttribute("open");
  old.replaceWith(fresh);
  if (performance.now() - saidAt > READING_MS) document.querySelector(".messages")?.remove();
  const same = (each) => each.name === focused.name && each.value === focused.value && each.form?.id === focused.form?.id;
  if (focused) [...fresh.querySelectorAll("button")].find(same)?.focus({ preventScroll: true });
  fitWall();
}

/** A change is `expected` if the player's own press made it. */
function draw(expected = false) {
  if (isPressing() && !expected) return;
  redraw(() => {
    if (next) swap(next);
    next = null;
    results.drawTables(live(), shown());
  }, expected);
}

/** Takes in a page that the site has drawn. Returns whether it was one of these. */
function accept(page, headers, expected) {
  const fresh = page.getElementById("live");
  if (!fresh) return false;
  if ("keep" in fresh.dataset) keepPage(page, headers);
  isKept = true;
  next = fresh;
  draw(expected);
  return true;
}

async function ask() {
  if (submitting || leaving) return false; // asking now could use up the reply's message
  const [asked, whole] = [next ?? live(), "keep" in live().dataset && !isKept];
  const { status, ok, barred, movedTo, headers, text } = await request(whole ? location.pathname : asked.dataset.live);
  if (leaving) return false;
  if (barred) forgetPage();
  if (ok && trouble && remark === NOT_SENT) remark = "";
  trouble = barred ? SHUT_OUT : ok ? "" : NO_SIGNAL;
  showSignal();
  if (movedTo) location.replace(movedTo);
  else if (status === 200) {
    // Answers can overtake each other. With none in between, even a lower revision is news: a backup was restored.
    const [page, latest] = [parse(text), next ?? live()];
    const fresh = page.getElementById("live");
    if (!fresh || page.documentElement.lang !== LANGUAGE) location.reload(); // another tab may have changed the language
    else if (latest === asked || revisionOf(fresh) > revisionOf(latest)) accept(page, headers);
  }
  return Boolean(ok);
}

function showMessages(page) {
  const messages = page.querySelector(".messages");
  document.querySelector(".messages")?.remove();
  if (!messages) return;
  saidAt = performance.now();
  byId("main").prepend(messages);
  messages.scrollIntoView({ block: "nearest" });
}

/** What must happen now or not at all, such as seating a heat. Its form's key makes a second try safe. */
async function submit(button) {
  const { form, name, value } = button;
  const body = new URLSearchParams([...new FormData(form), [name, value]]);
  const slow = setTimeout(say, SLOW_MS, gettext("Sending…"));
  submitting = true;
  const { status, barred, movedTo, headers, text } = await request(location.pathname, { method: "POST", body });
  submitting = false;
  clearTimeout(slow);
  say(barred ? SHUT_OUT : status && status < 500 ? "" : NOT_SENT);
  if (remark) return;
  if (movedTo && new URL(movedTo).pathname !== location.pathname) return location.assign(movedTo);
  const page = parse(text);
  if (accept(page, headers, true)) return showMessages(page);
  // The site did nothing, and has a question, which needs a page of its own.
  leaving = true;
  byId("main").append(form);
  button.click();
}

function onSubmit(event) {
  const button = event.submitter;
  if (leaving || !button) return;
  const address = new URL(button.getAttribute("formaction") ?? button.form.getAttribute("action") ?? "", location);
  if (live().contains(button) && address.pathname === location.pathname) {
    event.preventDefault();
    say("");
    if (results.tap(button)) draw(true);
    else if (!submitting) submit(button);
  } else if (trouble === NO_SIGNAL) {
    event.preventDefault(); // or the browser's error page would take this one's place
    say(NOT_SENT);
  } else {
    submitting = true;
    setTimeout(() => (submitting = false), READING_MS);
  }
}

function start() {
  const root = live().parentElement;
  const { seconds } = live().dataset;
  redraw = guardButtons(root, {
    onSettled() {
      if (remark === IGNORED) say("");
      draw();
    },
    onIgnored: () => say(IGNORED),
  });
  watchPresses(root, draw);
  root.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (button && !leaving && isDoubleTap(event, button)) event.preventDefault();
  });
  addEventListener("submit", onSubmit);
  addEventListener("pageshow", () => (leaving = submitting = false));
  addEventListener("storage", (event) => !event.newValue && askNow()); // another tab has sent a tap
  watchWall();
  results.adoptTaps(live());
  outbox.onChange(() => queueMicrotask(draw));
  draw(true);
  // Players' own pages are many and in no hurry, so they leave the streams to the tables.
  askNow = keepUp({ shown, ask, ...(seconds ? { every: seconds * 1000 } : { stream: `${location.pathname}?news` }) });
  report({
    landed(tap, revision) {
      results.noteLanded(tap, revision);
      askNow();
    },
  });
  send();
}

if (live()) start();

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}
