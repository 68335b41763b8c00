// Draws the buttons, as board/names.html and board/roster.html do without JavaScript.

import { gettext, ngettext, pgettext } from "../common/words.js";
import { byId, element, setText } from "./dom.js";
import { championsPage } from "./ending.js";
import { face } from "./faces.js";
import { chosenWay, placeOf, question } from "./full-result.js";
import { headline, labelOf } from "./labels.js";
import { FINISHED } from "./undo.js";

const SMALLEST_NAME_PX = 11;

export function roster({ names }) {
  return names.map((player) => {
    const { id, name, seated } = player;
    const looks = { class: "chip name", "aria-pressed": String(seated), "aria-label": gettext("At the table: %(name)s", { name }), "data-meaning": `${name} ${seated}` };
    return element("button", { id: `seat-${id}`, form: "tap", name: seated ? "stand" : "sit", value: id, ...looks }, face(player), name);
  });
}

function prompt({ standing, playing, field }) {
  if (playing.length < 2) return gettext("Seat two or more players");
  return question() ?? (standing?.inPlayoff ? gettext("Playoff: who lost?") : field === "winner" ? gettext("Who won?") : gettext("Who lost?"));
}

/** Of a button that logs a round: see settling.js. */
const meaning = (result, { field, championship, standing }) => ({ "data-meaning": [result, field, championship?.id, standing?.inPlayoff].join(" ") });

function nameButton(player, view) {
  const { id, name, playing, count } = player;
  const place = placeOf(id);
  const pending = view.recent.some((round) => round.waiting && [round.loser, ...round.winners].includes(id));
  const looks = { class: place ? "picked" : pending && "pending", "aria-pressed": chosenWay() && String(place > 0) };
  return element(
    "button",
    { id: `name-${id}`, name: view.field, value: id, disabled: !playing || view.playing.length < 2, "aria-label": name, ...looks, ...meaning(name, view) },
    face(player),
    element("span", { class: "name" }, name),
    element("b", { "aria-hidden": "true" }, place ? `#${place}` : count),
  );
}

/** The site draws what is shared, so it must have heard of every tap. */
function share({ championship, facts }, behind) {
  const posting = { form: "act", name: "championship", value: championship.id, formaction: facts.urls.shares };
  return element("button", { id: "share", class: "button", disabled: behind || !facts.urls.shares, "data-holds-place": true, ...posting }, gettext("Share"));
}

function ways(view, behind) {
  const quiet = "button quiet small";
  if (view.standing?.finished) {
    return [element("button", { id: "again", class: "button gold", name: "again" }, pgettext("scoring button", "Play again")), share(view, behind), championsPage(view, "quiet small")];
  }
  const way = (value, label) =>
    element("button", { id: `way-${value}`, class: quiet, name: "way", value, "aria-pressed": String(chosenWay() === value) }, label);
  return [
    way("both", view.field === "winner" ? gettext("Loser too") : gettext("Winner too")),
    way("order", gettext("Full order")),
    element("button", { id: "draw", class: quiet, name: "draw", disabled: view.playing.length < 2, ...meaning("a draw", view) }, pgettext("scoring button", "Draw")),
    element("a", { class: quiet, href: "#players" }, gettext("Players")),
  ];
}

/** `behind` says that a tap is unsent, or that there is no signal. */
export function names(view, behind) {
  const shown = view.names.filter((player) => player.shown);
  const group = { id: "names", class: "names", role: "group", "aria-labelledby": "prompt", "data-size": shown.length };
  const asking = [
    element("h2", { id: "prompt", class: "prompt" }, prompt(view)),
    element("div", group, shown.map((player) => nameButton(player, view))),
  ];
  return [...(view.standing?.finished ? [] : asking), element("div", { class: "ways" }, ways(view, behind))];
}

const undoLabel = (target, view) => (target.isFinish ? FINISHED : target.unsaved ? gettext("Your tap: %(tap)s", { tap: labelOf(target) }) : headline(target, view));

/** These are changed in place, so that a screen reader hears only what is new. */
export function showLast(view, waiting) {
  const round = view.undoable;
  setText(byId("last-round"), round ? undoLabel(round, view) : gettext("Nothing to undo"));
  Object.assign(byId("undo"), { name: "undo", disabled: !round, value: round?.id ?? "" });
  byId("undo").dataset.meaning = `undo ${round?.id}`;
  byId("waiting").hidden = !waiting;
  setText(byId("waiting"), waiting ? ngettext("%(count)s waiting", "%(count)s waiting", waiting) : "");
}

/** A name is never broken or cut at its end, where two often differ: it shrinks, then loses its middle. */
export function fitNames() {
  for (const label of document.querySelectorAll("#names .name")) {
    const button = label.parentElement;
    const overflows = () => label.scrollWidth > label.clientWidth || label.offsetHeight > button.clientHeight;
    const letters = [...button.getAttribute("aria-label")];
    label.textContent = letters.join("");
    label.style.fontSize = "";
    let size = parseFloat(getComputedStyle(label).fontSize);
    while (overflows() && size > SMALLEST_NAME_PX) label.style.fontSize = `${(size -= 1)}px`;
    for (let half = letters.length >> 1; overflows() && half > 1; half -= 1) {
      label.textContent = `${letters.slice(0, half - 1).join("")}… ${letters.slice(1 - half).join("")}`;
    }
  }
  // With very large text, a dock that stayed on screen would hide everything else.
  const dock = byId("tap");
  dock.classList.toggle("tall", dock.offsetHeight - byId("problems").offsetHeight > 0.7 * innerHeight);
}
