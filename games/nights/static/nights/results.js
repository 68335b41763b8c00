// Puts a table's result in the outbox, and shows it until the site's own page does.
//
// A table's form has parts that are marked `data-when` with the states that show them: "playing", "waiting" and "done".

import { gettext } from "../common/words.js";
import { setText } from "../scoring/dom.js";
import { labelOf, whereIs, worded } from "../scoring/labels.js";
import * as outbox from "../scoring/outbox.js";
import { isBarred, send } from "../scoring/sending.js";

const landed = new Map(); // by table: the last tap that the site took, and the revision that shows it
const drawn = new WeakMap(); // by form: the tap that it shows in place of the site's result

const formsIn = (root) => [...root.querySelectorAll("form[data-table]")];
const tapsAt = (form) => outbox.all().filter((tap) => tap.night && tap.fields.table === form.dataset.table);
const waitingAt = (form) => tapsAt(form).filter((tap) => tap.state === "waiting").pop();

export const noteLanded = (tap, revision) => landed.set(tap.fields.table, { ...tap, revision });

/** The result that a button logs or undoes. */
const aboutButton = ({ loser, winners = "[]" }) => ({ kind: "round", loser, winners: JSON.parse(winners) });

function queue(form, fields, about, label = worded(about)) {
  const { table, night, playoff, heat, number } = form.dataset;
  const place = { playoff: playoff !== undefined, heat, table: number };
  for (const { id, state } of tapsAt(form)) if (state === "refused") outbox.remove(id);
  outbox.add({ night, place, where: whereIs(place), urls: { tap: location.pathname, poll: location.pathname }, fields: { table, ...fields }, about, label });
  navigator.vibrate?.(15);
}

/** A tap that is taken back may have arrived unanswered, so the site is told all the same. */
function undo(form, made) {
  const { id, about } = made;
  queue(form, { undo: id }, about && { kind: "undo", of: about }, gettext("undo “%(tap)s”", { tap: labelOf(made) }));
  outbox.remove(id);
}

/** Returns whether the button was one for the outbox. */
export function tap({ form, name, value, dataset }) {
  if (!form.dataset.table) return false;
  if (name === "undo") undo(form, drawn.get(form) ?? { id: value, about: aboutButton(dataset) });
  else queue(form, { [name]: value, players: form.dataset.players.split(" ") }, aboutButton(dataset));
  send();
  return true;
}

function stateOf(form, last) {
  const { round } = form.dataset;
  if (!form.querySelector("[data-when=waiting]")) return "done"; // and past undoing
  if (last && !last.fields.undo) return "waiting";
  return round && last?.fields.undo !== round ? "done" : "playing";
}

function drawTable(form, revision) {
  const taken = landed.get(form.dataset.table);
  const last = waitingAt(form) ?? (taken?.revision > revision ? taken : null);
  const state = stateOf(form, last);
  drawn.set(form, state === "waiting" ? last : null);
  for (const part of form.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.includes(state);
  for (const name of form.querySelectorAll("[data-seat]")) name.classList.toggle("lost", state === "waiting" && name.dataset.seat === last.fields.loser);
  if (state === "playing") form.querySelector("details")?.removeAttribute("open");
  if (state !== "waiting") return;
  setText(form.querySelector("[data-tapped]"), labelOf(last));
  for (const words of form.querySelectorAll("[data-saved]")) setText(words, last === taken ? words.dataset.saved : words.dataset.unsent);
}

export const drawTables = (root, revision) => formsIn(root).forEach((form) => drawTable(form, revision));

/** Taps that were made through a link that has since been revoked go through this page's. */
export function adoptTaps(root) {
  for (const tap of formsIn(root).flatMap(tapsAt).filter((each) => each.state === "waiting" || isBarred(each))) {
    outbox.update(tap.id, { state: "waiting", reason: "", urls: { tap: location.pathname, poll: location.pathname } });
  }
}
