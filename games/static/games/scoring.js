// The scoring page. Its forms work by themselves; this queues their taps instead, so that they
// show at once and survive a lost signal. What a tap means, and whether it is allowed, is for the
// server to say.

import * as board from "./board.js";
import { send, whenAnswered } from "./courier.js";
import { nameButtons, nameOf, playing, showWaiting, undoable } from "./dock.js";
import { describe, pick, showWay, toggleWay } from "./naming.js";
import * as outbox from "./outbox.js";
import { showProblems } from "./problems.js";

const { group, tap: tapUrl, poll: pollUrl } = board.root.dataset;
const form = document.getElementById("tap");
const ours = () => outbox.all().filter((tap) => tap.group === group);
const waiting = () => ours().filter((tap) => tap.state === "waiting");
let crowned = Boolean(document.getElementById("crowned"));

function queue(fields, label) {
  outbox.add({ group, urls: { tap: tapUrl, poll: pollUrl }, fields, label });
  navigator.vibrate?.(15);
  send();
}

function logRound(result) {
  const players = playing().map((button) => button.value);
  queue({ championship: form.elements.championship.value, players, ...result }, describe(result));
}

function undo(id) {
  const unsent = waiting().find((tap) => tap.id === id && !tap.sent);
  // One that was sent may have arrived even though no answer came, so the server must be told.
  if (unsent) outbox.remove(id);
  else queue({ undo: id }, `undo “${undoable(waiting()).find((round) => round.id === id)?.label}”`);
}

function onTap({ name, value }) {
  if (name === "undo") undo(value);
  else if (name === "sit") queue({ sit: value }, `${nameOf(value)} joins`);
  else if (name === "stand") queue({ stand: value }, `${nameOf(value)} sits out`);
  else if (name === "draw") logRound({ draw: 1 });
  else {
    const result = pick(value, name);
    if (result) logRound(result);
  }
  board.draw();
}

function onGuest(event) {
  event.preventDefault();
  const guest = event.target.elements.guest.value.trim();
  const known = nameButtons().find((button) => nameOf(button.value).toLowerCase() === guest.toLowerCase());
  if (known) onTap({ name: "sit", value: known.value });
  else if (guest) queue({ guest }, `${guest} joins`);
  event.target.reset();
}

function onWay(event) {
  const link = event.target.closest("[data-way]");
  if (!link || (event.type === "keydown" && event.key !== " ")) return;
  event.preventDefault();
  toggleWay(link.dataset.way);
  board.draw();
}

board.whenDrawn(() => {
  const banner = document.getElementById("crowned");
  if (banner && !crowned) scrollTo({ top: 0 });
  crowned = Boolean(banner);
  if (!form) return;
  showWaiting(waiting());
  showWay();
  showProblems(ours().filter((tap) => tap.state !== "waiting"), form.elements.championship.value);
});

if (form) {
  // The roster's buttons belong to the form too, but stand outside it.
  board.root.addEventListener("click", (event) => {
    const button = event.target.closest("button[name]");
    if (button?.form !== form) return;
    event.preventDefault();
    onTap(button);
  });
  form.addEventListener("click", onWay);
  form.addEventListener("keydown", onWay);
  document.getElementById("guest").addEventListener("submit", onGuest);
}

whenAnswered((answered, news) => answered === group && board.accept(news));
outbox.onChange(board.draw);
board.draw();
board.watch();
send();
