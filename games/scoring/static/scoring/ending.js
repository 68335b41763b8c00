// Draws the end of a championship, as board/state.html does without JavaScript.

import { gettext, listed, ngettext } from "../common/words.js";
import { BLANK_ID, element } from "./dom.js";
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
  const several = players.length > 1;
  const words = [
    element("small", {}, `The evening’s biggest loser${several ? "s" : ""}`),
    " ",
    element("b", { class: "name" }, names(players)),
    `, with ${losses} ${losses === 1 ? "loss" : "losses"}${several ? " each" : ""}`,
  ];
  return element("p", { class: "biggest-loser" }, huddle(players), element("span", {}, words));
}

export function ending(view, canScore) {
  const { table, contenders } = view.standing;
  const champions = table.map(({ record }) => record.id).filter((id) => contenders.includes(id)).map(view.playerOf);
  const crowned = [
    element("div", { class: "champions" }, champions.length <= MOST_FACES && huddle(champions)),
    element("h2", { class: "name" }, `${names(champions)} ${champions.length === 1 ? "is the champion" : "share the title"}`),
  ];
  const parts = [element("div", { class: "crowned" }, crowned), biggestLoser(view), !canScore && championsPage(view, "")];
  return element("section", { id: "crowned", class: "ending panel felt" }, parts);
}
