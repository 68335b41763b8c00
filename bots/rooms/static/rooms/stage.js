// Puts what the server drew in place, and shows the moves that led to it one at a time.

import { Board, unpack } from "../rulebook/board.js";

const PACE = 650; // milliseconds a move stays in sight
const SECOND_TAP = { ms: 600, px: 48 };

const main = document.querySelector("main");
const announcer = document.querySelector("#announcer");
const markupOf = new WeakMap(); // a live part's markup, before the player or the clock changed it
const table = () => main.querySelector(".game");
const liveParts = (root) => [...root.querySelectorAll("[data-live]")];
const remember = (root) => liveParts(root).forEach((part) => markupOf.set(part, part.innerHTML));
const announce = (words) => announcer.append(Object.assign(document.createElement("p"), { textContent: words }));

let hurry = () => {};

export const skipAhead = () => hurry();
export const room = () => main.querySelector("#room");

/** Resolves once the moves have been shown. `asked` says that it answers the player's own press. */
export async function draw(markup, { from, asked, whole } = {}) {
  const page = new DOMParser().parseFromString(markup, "text/html");
  const [old, fresh, messages] = [room(), page.querySelector("#room"), page.querySelector(".messages")];
  if (fresh.dataset.language !== old.dataset.language) return location.reload(); // changed in another tab
  const restaged = whole || fresh.dataset.stage !== old.dataset.stage;
  remember(fresh);
  if (asked || messages || restaged) main.querySelector(".messages")?.remove();
  if (messages) main.prepend(messages);
  if (restaged) await replace(old, fresh, from);
  else touchUp(old, fresh);
  if (messages) announce(messages.textContent);
}

/** Leaves alone the cards that the player is marking, and whatever they are typing. */
function touchUp(old, fresh) {
  for (const name of Object.keys(old.dataset)) delete old.dataset[name];
  Object.assign(old.dataset, fresh.dataset);
  for (const part of liveParts(fresh)) {
    const shown = old.querySelector(`[data-live="${part.dataset.live}"]`);
    if (!shown || markupOf.get(shown) === markupOf.get(part)) continue;
    const news = [...part.querySelectorAll(".reaction, [data-say]")].filter((said) => !shown.innerHTML.includes(said.outerHTML));
    shown.replaceWith(part);
    for (const said of news) announce([said.dataset.who, said.textContent].filter(Boolean).join(": "));
  }
}

async function replace(old, fresh, from) {
  const sameGame = fresh.dataset.game === old.dataset.game;
  const since = Number(table()?.dataset.number);
  const menu = sameGame && old.querySelector(".game-menu[open]");
  const scrolled = menu && menu.querySelector(".panel").scrollTop;
  if (sameGame) keepMarks(old, fresh);
  announcer.replaceChildren();
  old.replaceWith(fresh);
  if (!sameGame) scrollTo(0, 0);
  // Never a button: a key that was meant to skip the moves would press it.
  table()?.focus({ preventScroll: true });
  if (menu && fresh.querySelector(".game-menu")) {
    fresh.querySelector(".game-menu").open = true;
    const asked = [...menu.querySelectorAll(".sure[open] button")].map(({ value }) => value);
    for (const sure of fresh.querySelectorAll(".sure")) sure.open = asked.includes(sure.querySelector("button").value);
    fresh.querySelector(".game-menu .panel").scrollTop = scrolled;
  }
  if (sameGame && table() && !document.hidden) await showMoves(table(), since, from);
  for (const said of fresh.querySelectorAll("[data-say]")) announce(said.textContent);
}

/** The cards to choose from are the same until the player has chosen. */
function keepMarks(old, fresh) {
  const marking = old.querySelector(".hand.choosing");
  if (marking) fresh.querySelector(".hand.choosing")?.replaceWith(marking);
}

async function showMoves(game, since, from) {
  const data = JSON.parse(game.querySelector("script").textContent);
  const frames = unpack(data.frames).filter((frame) => frame.number >= since);
  if (frames.length < 2) return;
  const board = new Board(game, data.card_names);
  const told = game.querySelector(".told").textContent;
  const buttons = game.querySelectorAll("button[name=move]");
  let hurried = false;
  let wake = () => {};
  hurry = () => {
    hurried = true;
    board.land();
    wake();
  };

  const { seat, pile_goes: pileGoes } = frames[1].motion;
  game.classList.add("busy");
  // The new hand is already drawn, and would give away a failed flip before the card has turned.
  game.classList.toggle("taking", String(seat) === game.querySelector(".own").dataset.seat && pileGoes === "to_hand");
  buttons.forEach((button) => (button.disabled = true));
  board.paint(frames[0]);
  for (const frame of frames.slice(1)) {
    if (!hurried) await board.fly(frame, frame === frames[1] ? from : null);
    board.paint(frame);
    game.classList.remove("taking");
    announce(frame.text.told);
    if (hurried || frame === frames.at(-1)) continue;
    await new Promise((resume) => setTimeout((wake = resume), PACE));
  }
  game.querySelector(".told").textContent = told;
  buttons.forEach((button) => (button.disabled = false));
  game.classList.remove("busy");
}

/** A tap or a key skips the showing of the moves. A tap that skips, or that sends anything, puts
 * something new under the finger, so a second tap in the same place does nothing. */
export function watchTaps(root) {
  let latest;
  let first;
  const repeats = (tap) => first && tap.timeStamp - first.timeStamp < SECOND_TAP.ms && Math.hypot(tap.x - first.x, tap.y - first.y) < SECOND_TAP.px;
  function onTap(event) {
    if (event.detail) latest = event; // keys and scripts click too, but at no place
    const busy = table()?.matches(".busy");
    if (event.target.closest(".game-menu") || !(busy || (event.detail && repeats(event)))) return;
    first = event;
    event.preventDefault();
    event.stopPropagation();
    if (busy) hurry();
  }
  root.addEventListener("click", onTap, { capture: true });
  root.addEventListener("submit", () => (first = latest));
  root.addEventListener("keydown", (event) => {
    if (event.target !== table() || ![" ", "Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    hurry();
  });
  document.addEventListener("visibilitychange", () => hurry());
  remember(root);
}
