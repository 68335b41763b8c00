// Taps that the server asked about or refused. Each stays on show until the player decides.

import { send } from "./courier.js";
import { element } from "./dock.js";
import * as outbox from "./outbox.js";

function choice(label, action) {
  return element("button", { type: "button", className: "button small", onclick: action }, label);
}

function resend(tap, fields) {
  outbox.update(tap.id, { state: "waiting", fields: { ...tap.fields, ...fields } });
  send();
}

function card(tap, current) {
  const discard = () => outbox.remove(tap.id);
  const asked = tap.state === "asked";
  const choices = asked
    ? [choice("Same round", discard), choice("Another round: log it", () => resend(tap, { sure: 1 }))]
    : [choice("Try again", () => resend(tap)), choice("Discard", discard)];
  if (!asked && tap.fields.championship) {
    const elsewhere = current && current !== tap.fields.championship ? current : "";
    const label = elsewhere ? "Log in this championship" : "Log as casual";
    choices.splice(1, 0, choice(label, () => resend(tap, { championship: elsewhere })));
  }
  const heading = asked ? "The same round?" : `Not saved: ${tap.label}.`;
  return element(
    "div",
    { className: `problem ${tap.state}` },
    element("p", { className: "name" }, element("b", {}, heading), " ", tap.reason),
    element("div", { className: "row" }, ...choices),
  );
}

/** `current` is the id of the championship on the page, if any. */
export function showProblems(taps, current) {
  const container = document.getElementById("problems");
  const shown = JSON.stringify([current, taps.map((tap) => [tap.id, tap.state, tap.reason])]);
  if (container.dataset.shown === shown) return;
  container.dataset.shown = shown;
  container.replaceChildren(...taps.map((tap) => card(tap, current)));
}
