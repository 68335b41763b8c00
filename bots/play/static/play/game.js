// Sends the game's plain forms without reloading, and shows the moves that followed one at a time.
// The server draws every position and decides everything.

import { Board, unpack } from "../rulebook/board.js";
import { closeCounts, watchHand } from "./hand.js";

const PACE = 650; // milliseconds a move stays in sight
const ASK_AGAIN = { first: 150, slowest: 3000 }; // milliseconds between asks while a bot thinks

const main = document.querySelector("main");
const announcer = document.querySelector("#announcer");
const table = () => main.querySelector(".game");
const stalled = (game) => Boolean(game.querySelector(".stalled .notice"));

let sending = false;
let patience = ASK_AGAIN.first;
let askTimer;
let hurry = () => {};

const announce = (words) => announcer.append(Object.assign(document.createElement("p"), { textContent: words }));

async function showMoves(since, from) {
  const game = table();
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

  game.classList.add("busy");
  // The new hand is already drawn, and would give away a failed flip before the card has turned.
  game.classList.toggle("taking", frames[1].motion.seat === 0 && frames[1].motion.pile_goes === "to_hand");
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

function complain(words) {
  table().querySelector(".told").textContent = words;
  announce(words);
}

/** Fetch the game's page, and put its table in place of this one. */
async function load(address, options = {}, from = null) {
  if (sending) return;
  sending = true;
  clearTimeout(askTimer);
  const { number, step } = table().dataset;
  try {
    const response = await fetch(address, options);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.querySelector(".game");
    if (!fresh) {
      patience = ASK_AGAIN.slowest;
      return complain(page.querySelector("main p")?.textContent ?? "That did not work. Reload the page.");
    }
    const moved = fresh.dataset.step !== step;
    patience = moved ? ASK_AGAIN.first : Math.min(patience * 1.3, ASK_AGAIN.slowest);
    // While nothing changes, leave alone whatever the player is reading.
    if (!moved && fresh.matches(".waiting") && stalled(fresh) === stalled(table())) return;
    announcer.replaceChildren();
    main.replaceChildren(...page.querySelector("main").childNodes);
    fresh.focus({ preventScroll: true });
    await showMoves(Number(number), from);
    for (const said of main.querySelectorAll(".messages p, [data-say]")) announce(said.textContent);
    fresh.querySelector("[data-first], .your-turn button[name=move]")?.focus({ preventScroll: true });
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    complain("The site cannot be reached. Your game is safe: try again in a moment.");
    patience = ASK_AGAIN.slowest;
  } finally {
    sending = false;
    askIfWaiting();
  }
}

function send(form, button) {
  const from = button.matches(".held") ? button.getBoundingClientRect() : null;
  const body = new URLSearchParams(new FormData(form));
  body.set(button.name, button.value);
  closeCounts();
  return load(form.action, { method: "POST", body }, from);
}

function askIfWaiting() {
  const button = main.querySelector(".waiting button[name=move]");
  if (button) askTimer = setTimeout(() => send(button.form, button), patience);
}

main.addEventListener("submit", (event) => {
  if (event.submitter?.name !== "move") return;
  event.preventDefault();
  send(event.target, event.submitter);
});
main.addEventListener("click", (event) => {
  const hint = event.target.closest(".hint-link");
  if (hint) {
    event.preventDefault();
    load(hint.href);
  } else if (table().matches(".busy")) hurry();
  else if (event.target.closest(".pile")) main.querySelector("[name=move][value=pickup]")?.click();
});
main.addEventListener("keydown", (event) => {
  if (!table().matches(".busy") || ![" ", "Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  hurry();
});

watchHand(main);
table().focus({ preventScroll: true });
askIfWaiting();
