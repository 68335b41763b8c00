// Shows, over the server's board, what this phone has tapped that the server has not yet seen.

const byId = (id) => document.getElementById(id);

export const GUEST = "guest:";
export const nameButtons = () => [...byId("names").children];
export const nameOf = (who) => byId(`name-${who}`)?.firstElementChild.textContent ?? "";
export const playing = () => nameButtons().filter((button) => !button.hidden && !button.disabled);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Writing the same text again would make a screen reader repeat it. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** The value that the server drew, remembered before this page first changes it. */
export function original(node, key, value) {
  return (node.dataset[key] ??= value);
}

const isRound = (tap) => "players" in tap.fields;
const undoneIds = (taps) => new Set(taps.map((tap) => tap.fields.undo).filter(Boolean));
const loggedRounds = () => [...document.querySelectorAll("[data-round]")];

/** The rounds that Undo would take back, latest first, as {id, label}. */
export function undoable(taps) {
  const undone = undoneIds(taps);
  const logged = loggedRounds().map((item) => ({
    id: item.dataset.round,
    label: item.firstElementChild.textContent,
  }));
  return [...taps.filter(isRound).reverse(), ...logged].filter((round) => !undone.has(round.id));
}

function showGuests(taps) {
  const waiting = new Set(taps.filter((tap) => tap.fields.guest).map((tap) => GUEST + tap.fields.guest));
  for (const button of document.querySelectorAll(`button[value^="${GUEST}"]`)) {
    if (!waiting.has(button.value)) button.remove();
  }
  for (const value of waiting) {
    const name = value.slice(GUEST.length);
    if (nameButtons().some((button) => nameOf(button.value) === name)) continue;
    const count = element("b", { ariaHidden: "true" });
    const properties = { id: `name-${value}`, name: byId("names").dataset.field, value, disabled: true };
    byId("names").append(element("button", properties, element("span", { className: "name" }, name), count));
    const chip = element("button", { id: `seat-${value}`, className: "chip name", name: "stand", value }, name);
    chip.setAttribute("form", "tap");
    chip.setAttribute("aria-label", `At the table: ${name}`);
    byId("roster").append(chip);
  }
}

function showSeats(taps) {
  const moved = new Map();
  for (const { fields } of taps) {
    if (fields.sit || fields.stand) moved.set(fields.sit ?? fields.stand, Boolean(fields.sit));
  }
  const fixed = "fixed" in byId("names").dataset; // a playoff, or over: the server says who plays
  for (const chip of byId("roster").children) {
    const drawnSeated = original(chip, "drawn", chip.name) === "stand";
    const seated = moved.get(chip.value) ?? drawnSeated;
    chip.name = seated ? "stand" : "sit";
    chip.setAttribute("aria-pressed", seated);
    const button = byId(`name-${chip.value}`);
    if (button && !fixed) button.hidden = button.disabled = !seated;
  }
  byId("draw")?.toggleAttribute("disabled", playing().length < 2);
}

function showCounts(taps) {
  const { field } = byId("names").dataset;
  const logged = loggedRounds().map((item) => item.dataset);
  const undone = undoneIds(taps);
  const added = taps.filter((tap) => !undone.has(tap.id) && !logged.some(({ round }) => round === tap.id));
  const removed = logged.filter(({ round }) => undone.has(round));
  for (const button of nameButtons()) {
    const theirs = (rounds) => rounds.filter((round) => round[field] === button.value).length;
    const change = theirs(added.map((tap) => tap.fields)) - theirs(removed);
    setText(button.lastElementChild, String(Number(button.dataset.count ?? 0) + change));
    button.classList.toggle("pending", change !== 0);
  }
}

function showLast(taps) {
  const [last] = undoable(taps);
  const undone = undoneIds(taps);
  setText(byId("last-round"), last?.label ?? "Nothing to undo");
  byId("undo").disabled = !last;
  byId("undo").value = last?.id ?? "";
  // A round that was undone before it could be sent cancels out.
  const ids = new Set(taps.map((tap) => tap.id));
  const count = taps.filter((tap) => !undone.has(tap.id) && !ids.has(tap.fields.undo)).length;
  byId("waiting").hidden = !count;
  setText(byId("waiting"), count ? `${count} waiting` : "");
}

export function showWaiting(taps) {
  showGuests(taps);
  showSeats(taps);
  showCounts(taps);
  showLast(taps);
}
