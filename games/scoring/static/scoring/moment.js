// The moment after a round: a card that names its loser, and notices runs and firsts.
// It lies outside the dock and takes no presses, so it moves and covers none of the names.

import { gettext } from "../common/words.js";
import { byId, element, setText } from "./dom.js";
import { noteOn } from "./evening.js";
import { face } from "./faces.js";

const SHOWN_MS = 2_600; // scoring.css fades it out just before
const STILL_NEWS_MS = 30_000;

const seen = new Set(); // ids of rounds
let shown; // one of them
let timer;

export function endMoment() {
  clearTimeout(timer);
  byId("moment")?.replaceChildren(); // a phone that can only watch has none
}

function show(round, { evening, field, nameOf, playerOf }) {
  const named = { loser: round.loser, winner: round.winners[0] };
  const role = [field, "loser", "winner"].find((each) => named[each]);
  if (!role) return;
  const player = playerOf(named[role]);
  const isLast = evening?.latest[evening.latest.length - 1]?.id === round.id;
  const note = isLast ? noteOn(evening, role, nameOf) : "";
  const result = role === "loser" ? gettext("%(name)s loses", player) : gettext("%(name)s wins", player);
  const words = [element("b", { class: "name" }, result), element("span", { class: "name" }, note)];
  byId("moment").replaceChildren(element("div", { "data-colour": player.colour }, face(player), element("p", {}, words)));
  setText(byId("moment-said"), note && `${note}.`); // the line beside Undo says the rest
  shown = round.id;
  clearTimeout(timer);
  timer = setTimeout(endMoment, SHOWN_MS);
}

/** Call it each time that the page is drawn. A round has one moment, whichever phone logged it. */
export function noticeNewRound(view, isFirstDraw, now) {
  const [round] = view.recent;
  if (shown && shown !== round?.id) {
    shown = null;
    endMoment();
    setText(byId("moment-said"), "");
  }
  if (round && !isFirstDraw && !seen.has(round.id) && now - round.at < STILL_NEWS_MS) show(round, view);
  for (const id of view.roundIds) seen.add(id);
}
