// Saying more than one tap can: the winner as well as the loser, or the whole order.

import { nameButtons, nameOf, original, playing, setText } from "./dock.js";

let way = null; // "both" or "order"
let picked = [];

export function toggleWay(chosen) {
  way = way === chosen ? null : chosen;
  picked = [];
}

/** Takes a tap on a name. Returns the round's fields once they are complete. */
export function pick(who, field) {
  if (!way) return { [field]: who };
  picked = picked.includes(who) ? picked.filter((other) => other !== who) : [...picked, who];
  const rest = playing().map((button) => button.value).filter((other) => !picked.includes(other));
  if (rest.length > 1 && (way === "order" || picked.length < 2)) return null;

  const order = way === "order" || picked.length < 2 ? [...picked, ...rest] : picked;
  const fields = { winner: order[0], loser: order.at(-1), ...(way === "order" && { order }) };
  toggleWay(way);
  return fields;
}

export function describe({ loser, winner }) {
  const parts = [loser && `${nameOf(loser)} lost`, winner && `${nameOf(winner)} won`];
  return parts.filter(Boolean).join(", ") || "A draw";
}

export function showWay() {
  const atTable = playing().map((button) => button.value);
  picked = picked.filter((who) => atTable.includes(who));
  const questions = {
    both: picked.length ? "And who lost?" : "First, who won?",
    order: picked.length ? "Who went out next?" : "Who went out first?",
  };
  const prompt = document.getElementById("prompt");
  const usual = original(prompt, "drawn", prompt.textContent);
  const fixed = "fixed" in document.getElementById("names").dataset;
  setText(prompt, atTable.length > 1 ? (questions[way] ?? usual) : fixed ? usual : "Seat two or more players");
  for (const link of document.querySelectorAll("[data-way]")) {
    link.setAttribute("role", "button");
    link.setAttribute("aria-pressed", link.dataset.way === way);
  }
  for (const button of nameButtons()) {
    const place = picked.indexOf(button.value) + 1;
    button.classList.toggle("picked", place > 0);
    if (way) button.setAttribute("aria-pressed", place > 0);
    else button.removeAttribute("aria-pressed");
    if (place) setText(button.lastElementChild, `#${place}`);
  }
}
