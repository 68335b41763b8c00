// Building the page's changing parts.

export const BLANK_ID = "00000000-0000-0000-0000-000000000000"; // stands for an id in an address
export const byId = (id) => document.getElementById(id);

/** An attribute that is false or missing is left out, as is such a child. Children are never markup. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true || typeof value === "number" || value) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

/** A translated sentence that has one tag in it, for which `node` stands. Give it users' text as nodes. */
export function marked(node, sentence) {
  const isText = (piece) => typeof piece === "string";
  const pieces = [sentence].flat().flatMap((piece) => (isText(piece) ? piece.split(/(<[^>]*>)/) : piece));
  const [opens, closes] = pieces.flatMap((piece, at) => (isText(piece) && piece.startsWith("<") ? [at] : []));
  node.append(...pieces.slice(opens + 1, closes));
  return [...pieces.slice(0, opens), node, ...pieces.slice(closes + 1)];
}

export const withBoldNames = (sentence) => marked(element("b", { class: "name" }), sentence);

/** Writing the same text again would make a screen reader repeat it. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const drawn = new WeakMap();

/** Replaces the node's children, unless they would be the same. Returns whether it did. */
export function fill(node, ...children) {
  const fresh = element("div", {}, ...children);
  if (drawn.get(node) === fresh.innerHTML) return false;
  drawn.set(node, fresh.innerHTML);
  const focused = node.contains(document.activeElement) && document.activeElement.id;
  node.replaceChildren(...fresh.childNodes);
  if (focused) byId(focused)?.focus({ preventScroll: true });
  return true;
}

export function timeOfDay(moment, timeZone) {
  const options = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
  try {
    return new Date(moment).toLocaleTimeString("en-GB", { ...options, timeZone });
  } catch {
    return new Date(moment).toLocaleTimeString("en-GB", options); // a zone that is newer than the browser
  }
}
