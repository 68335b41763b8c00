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

/** The rounds that Undo would take back, latest first, as {id, label}. */
export function undoable(taps) {
  const undone = new Set(taps.map((tap) => tap.fields.undo));
  const logged = [...document.querySelectorAll("[data-round]")].map((item) => ({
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
  byId("draw").disabled = playing().length < 2;
}

function showCounts(taps) {
  const { field } = byId("names").dataset;
  const unseen = new Set(undoable(taps).map((round) => round.id));
  for (const item of document.querySelectorAll("[data-round]")) unseen.delete(item.dataset.round);
  for (const button of nameButtons()) {
    const more = taps.filter((tap) => unseen.has(tap.id) && tap.fields[field] === button.value).length;
    setText(button.lastElementChild, String(Number(button.dataset.count ?? 0) + more));
    button.classList.toggle("pending", more > 0);
  }
}

function showLast(taps) {
  const [last] = undoable(taps);
  const undone = new Set(taps.map((tap) => tap.fields.undo));
  setText(byId("last-round"), last?.label ?? (taps.some((tap) => tap.fields.undo) ? "Undone" : "No rounds yet"));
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
