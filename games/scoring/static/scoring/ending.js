// Draws the end of a championship, as board/state.html does without JavaScript.

import { gettext, listed, ngettext } from "../common/words.js";
import { BLANK_ID, element, withBoldNames } from "./dom.js";
import { biggestLosers } from "./evening.js";
import { face } from "./faces.js";

const MOST_FACES = 3;

const huddle = (players) => element("span", { class: "huddle" }, players.map(face));
const names = (players) => listed(players.map(({ name }) => name));

export function championsPage({ facts, championship }, classes) {
  const href = facts.urls.championship.replace(BLANK_ID, championship.id);
  return !championship.like && element("a", { class: `button ${classes}`, href }, gettext("Champion’s page"));
}

function biggestLoser({ evening, everyone, standing }) {
  const biggest = evening && biggestLosers(evening, everyone, standing.contenders);
  if (!biggest) return null;
  const { players, losses } = biggest;
  const who = new Text(names(players));
  const count =
    players.length === 1
      ? ngettext('<b class="name">%(name)s</b>, with %(count)s loss', '<b class="name">%(name)s</b>, with %(count)s losses', losses, { name: who })
      : ngettext('<b class="name">%(names)s</b>, with %(count)s loss each', '<b class="name">%(names)s</b>, with %(count)s losses each', losses, { names: who });
  const heading = ngettext("The evening’s biggest loser", "The evening’s biggest losers", players.length);
  const words = [element("small", {}, heading), " ", ...withBoldNames(count)];
  return element("p", { class: "biggest-loser" }, huddle(players), element("span", {}, words));
}

export function ending(view, canScore) {
  const { table, contenders } = view.standing;
  const champions = table.map(({ record }) => record.id).filter((id) => contenders.includes(id)).map(view.playerOf);
  const crowned = [
    element("div", { class: "champions" }, champions.length <= MOST_FACES && huddle(champions)),
    element("h2", { class: "name" }, ngettext("%(names)s is the champion", "%(names)s share the title", champions.length, { names: names(champions) })),
  ];
  const parts = [element("div", { class: "crowned" }, crowned), biggestLoser(view), !canScore && championsPage(view, "")];
  return element("section", { id: "crowned", class: "ending panel felt" }, parts);
}
