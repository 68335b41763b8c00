// Keeps the server's parts of the scoring page up to date, without disturbing a thumb.

import { SHUT_OUT, request } from "./courier.js";

const POLL_MS = 1_500;
const CLICK_DELAY_MS = 400;
const LONGEST_PRESS_MS = 10_000; // in case the release is never heard

export const root = document.getElementById("board");
const signal = document.getElementById("signal");
const regions = [...root.querySelectorAll("[data-part]")];
const drawn = new Map();

let latest = { revision: Number(root.dataset.revision), stamp: root.dataset.stamp, parts: {} };
let pressed = false;
let releasing;
let afterDrawing = () => {};

/** `listener()` is called after each drawing, to lay this phone's own marks over the parts. */
export function whenDrawn(listener) {
  afterDrawing = listener;
}

/** Answers can overtake each other, so an older board is ignored. */
export function accept(board) {
  if (board.revision < latest.revision) return;
  latest = board;
  draw();
}

export function draw() {
  // Replacing a button between press and release would lose the tap, or move it to a neighbour.
  if (pressed) return;
  const focused = document.activeElement?.id;
  for (const region of regions) {
    const name = region.dataset.part;
    const html = latest.parts[name];
    if (html === undefined || html === drawn.get(name)) continue;
    region.innerHTML = html;
    drawn.set(name, html);
  }
  afterDrawing();
  if (focused && document.activeElement === document.body) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

function releaseAfter(delay) {
  clearTimeout(releasing);
  releasing = setTimeout(release, delay);
}

function release() {
  pressed = false;
  draw();
}

root.addEventListener("pointerdown", () => {
  pressed = true;
  releaseAfter(LONGEST_PRESS_MS);
});
// After the click has been handled, and any form submitted.
addEventListener("click", () => releaseAfter(0));
addEventListener("pointerup", () => releaseAfter(CLICK_DELAY_MS)); // a disabled name gives no click
addEventListener("pointercancel", () => releaseAfter(0));

function warn(text) {
  signal.hidden = !text;
  if (signal.textContent !== text) signal.textContent = text;
}

async function poll() {
  const asked = latest;
  const { status, body } = await request(`${root.dataset.poll}?stamp=${asked.stamp}`);
  if (body?.parts) {
    // With nothing in between, even a lower revision is news: the site was restored from a backup.
    if (latest === asked) latest = body;
    accept(body);
    for (const input of root.querySelectorAll("[name=csrfmiddlewaretoken]")) input.value = body.csrf;
  }
  if (status === 204 || body?.parts) warn("");
  else if (status === 403 || status === 404) warn(SHUT_OUT);
  else warn("No signal. This page will catch up by itself.");
}

export async function watch() {
  const started = Date.now();
  try {
    if (!document.hidden) await poll();
  } finally {
    setTimeout(watch, Math.max(200, started + POLL_MS - Date.now()));
  }
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) poll();
});
