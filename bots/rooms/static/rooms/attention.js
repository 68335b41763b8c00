// Makes it plain that it is your turn, in a hidden tab too, and counts down the turn clock.

import { gettext } from "../common/words.js";

const BUZZ_MS = 120;
const HURRY_SECONDS = 10;

const title = document.title;
const yourTurn = gettext("Your turn");
let wasYours = true; // opening the page is no news
let ticking;

export function callAttention(room) {
  const yours = Boolean(room.dataset.news && room.querySelector(".your-turn"));
  document.title = yours ? `● ${yourTurn} · ${title}` : title;
  if (yours && !wasYours && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  wasYours = yours;
}

/** Calls `timeIsUp` when the clock runs out: the site acts on it when it is next asked. */
export function keepTime(room, timeIsUp) {
  clearInterval(ticking);
  if (!room.dataset.secondsLeft) return;
  const deadline = performance.now() + room.dataset.secondsLeft * 1000;
  function tick() {
    const left = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
    const clock = room.querySelector("[data-clock]");
    clock?.replaceChildren(gettext("%(seconds)s s", { seconds: left }));
    clock?.classList.toggle("short", left <= HURRY_SECONDS);
    if (left) return;
    clearInterval(ticking);
    timeIsUp();
  }
  ticking = setInterval(tick, 250);
  tick();
}
