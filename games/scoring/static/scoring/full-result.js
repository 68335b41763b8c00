// Saying more than one tap can: the winner as well as the loser, or the whole order.

import { gettext } from "../common/words.js";

let way = null; // "both" or "order"
let picked = [];

export const chosenWay = () => way;
export const placeOf = (who) => picked.indexOf(who) + 1;

export function toggleWay(chosen) {
  way = way === chosen ? null : chosen;
  picked = [];
}

export function forgetAbsent(playing) {
  picked = picked.filter((who) => playing.includes(who));
}

export function question() {
  if (way === "both") return picked.length ? gettext("And who lost?") : gettext("First, who won?");
  if (way === "order") return picked.length ? gettext("Who went out next?") : gettext("Who went out first?");
  return null;
}

/** Takes a tap on a name. Returns the round's fields once they are complete. */
export function pick(who, { field, playing }) {
  if (!way) return { [field]: who };
  picked = picked.includes(who) ? picked.filter((other) => other !== who) : [...picked, who];
  const rest = playing.filter((other) => !picked.includes(other));
  if (rest.length > 1 && (way === "order" || picked.length < 2)) return null;

  const order = way === "order" || picked.length < 2 ? [...picked, ...rest] : picked;
  const fields = { winner: order[0], loser: order[order.length - 1], ...(way === "order" && { order }) };
  toggleWay(way);
  return fields;
}
