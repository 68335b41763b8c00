// The row of fourteen cards. It knows no rules: the server lists every effect that a card may have
// (see RulesForm.script_data), and this picks one of them for the card's own field.

import { gettext } from "../common/words.js";

const TRAITS = ["power", "goes_on", "again", "reverse"];

const root = document.querySelector("[data-rule-editor]");
const { starts, effects } = JSON.parse(root.querySelector("script").textContent);
const cards = [...root.querySelectorAll(".ranks button")];
const panel = root.querySelector(".card-power");
const controls = [...panel.querySelectorAll("input")];
const field = (name) => root.querySelector(`[name="${name}"]`);
let tapped = null;

const find = (wanted) =>
  Object.keys(effects).find((text) => TRAITS.every((trait) => effects[text][trait] === wanted[trait]));

function set(name, value) {
  const input = field(name);
  if (input.options && ![...input.options].some((option) => option.value === value)) {
    input.add(new Option(effects[value].summary, value));
  }
  input.value = value;
}

function draw() {
  for (const card of cards) {
    const { mark, label, does } = effects[field(card.dataset.field).value];
    card.querySelector("[data-mark]").dataset.mark = mark;
    card.querySelector("small").textContent = label;
    card.setAttribute("aria-label", gettext("%(cards)s: %(powers)s", { cards: card.dataset.title, powers: does }));
    card.setAttribute("aria-expanded", card === tapped);
  }
  panel.hidden = !tapped;
  if (!tapped) return;
  const effect = effects[field(tapped.dataset.field).value];
  panel.querySelector("legend").textContent = tapped.dataset.question;
  for (const part of panel.querySelectorAll("[data-only]")) part.hidden = part.dataset.only !== tapped.dataset.rank;
  for (const control of controls) {
    const isBox = control.type === "checkbox";
    control.checked = effect[control.name] === (isBox || control.value);
    const other = isBox ? !control.checked : control.value;
    control.disabled = control.name !== "power" && !find({ ...effect, [control.name]: other });
  }
}

function changeCard({ target }) {
  const name = tapped.dataset.field;
  const effect = effects[field(name).value];
  if (target.name === "power") {
    // A new power brings its usual ways, and keeps a change of direction if it can.
    set(name, find({ ...effects[target.value], reverse: effect.reverse }) ?? target.value);
  } else {
    set(name, find({ ...effect, [target.name]: target.type === "checkbox" ? target.checked : target.value }));
  }
  draw();
}

function tap(card) {
  tapped = card === tapped ? null : card;
  draw();
  (tapped ? panel.querySelector("fieldset") : card).scrollIntoView({ block: "nearest" });
}

/** On a click, not a change: picking the same preset again must also give that preset. */
function startFrom({ target }) {
  for (const [name, value] of Object.entries(starts[target.value])) set(name, value);
  draw();
  root.dispatchEvent(new Event("change", { bubbles: true }));
}

for (const card of cards) {
  card.firstElementChild.appendChild(document.createElement("i")).dataset.mark = "";
  card.addEventListener("click", () => tap(card));
}
for (const start of root.querySelectorAll("[name=rules]")) start.addEventListener("click", startFrom);
panel.addEventListener("change", changeCard);
panel.querySelector("[data-done]").addEventListener("click", () => {
  tapped.focus();
  tap(tapped);
});
root.querySelector("[data-with-script]").hidden = false;
root.querySelector("[data-without-script]").hidden = true;
draw();
// Going back to this page, a browser refills the form after scripts have run.
addEventListener("pageshow", draw);
