// Fills in the blank page that the service worker opens where there is no signal.

import { gettext, ngettext } from "../common/words.js";
import { BLANK_ID, byId, element, fill } from "./dom.js";
import { face } from "./faces.js";
import * as outbox from "./outbox.js";
import { choose, nightCards } from "./problems.js";
import * as savedBoards from "./saved-boards.js";

/** A group as the home page shows it (parts/your_groups.html), with how many of its taps are unsent. */
function door({ facts: { group, players, urls } }) {
  const seated = players.filter((player) => player.seated && !player.archived);
  const unsent = outbox.all().filter((tap) => tap.group === group.id).length;
  const faces = element("span", { class: "seated", "aria-hidden": "true" }, seated.map(face));
  const details = element("span", { class: "row" }, faces, unsent > 0 && element("span", {}, ngettext("%(count)s waiting", "%(count)s waiting", unsent)));
  return element("a", { href: urls.score }, element("b", { class: "name" }, group.name), details);
}

function showNightTaps() {
  const tray = element("div", { class: "problems", role: "status" });
  const draw = () => fill(tray, nightCards());
  tray.addEventListener("click", ({ target }) => target.matches("[data-choice]") && choose(target));
  byId("unreached").querySelector("h1").after(tray);
  outbox.onChange(draw);
  draw();
}

/** Resolves to the board saved for this address. With none, it lists the groups that are saved. */
export async function openSavedBoard() {
  const board = await savedBoards.load(location.pathname);
  if (!board) {
    const doors = (await savedBoards.loadAll()).map(door);
    fill(byId("saved-groups"), doors.length ? doors : element("p", { class: "empty" }, gettext("None yet. Open a group once with a signal.")));
    showNightTaps();
    byId("unreached").hidden = false;
    document.querySelector(".group-head").remove();
    byId("board").remove();
    document.querySelector(`header [href*="${BLANK_ID}"]`).href = "/rules/";
    document.title = `${byId("unreached").querySelector("h1").textContent} · Palace`;
    addEventListener("online", () => location.reload());
    return null;
  }
  const { id, name } = board.facts.group;
  for (const attribute of ["href", "action"]) {
    for (const node of document.querySelectorAll(`[${attribute}*="${BLANK_ID}"]`)) {
      node.setAttribute(attribute, node.getAttribute(attribute).replace(BLANK_ID, id));
    }
  }
  document.querySelector(".group-name").textContent = name;
  document.title = `${name} · Palace`;
  byId("unreached").remove();
  byId("board").hidden = false;
  if (!board.can_score) {
    for (const part of ["players", "act", "tap"]) byId(part).remove();
    document.body.className = "medium";
  }
  return board;
}
