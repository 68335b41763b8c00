// Turns a tap into an entry in the outbox. Whether it is allowed is for the server to say.

import { gettext } from "../common/words.js";
import { aboutRound, worded } from "./labels.js";
import { lookKey, splitNames } from "./names.js";
import { outcome } from "./counting.js";
import { send } from "./sending.js";
import { pick, toggleWay } from "./full-result.js";
import * as news from "./news.js";
import * as outbox from "./outbox.js";
import { forgetUndoElsewhere } from "./undo.js";
import { sequelId } from "./view.js";

export const ours = () => outbox.all().filter((tap) => tap.group === news.board.facts.group.id);

/** `about` is as in labels.js. */
export function queue(fields, about) {
  const { group, urls, rounds, championship } = news.board.facts;
  // Whatever the clock does, a tap comes after all that was on the screen when it was made.
  const before = [...rounds, { at: championship?.ended_at }, ...ours().map((tap) => tap.fields)].map(({ at }) => (at ?? 0) + 1);
  const at = Math.max(news.now(), ...before);
  outbox.add({ group: group.id, groupName: group.name, urls: { tap: urls.tap, poll: urls.poll }, fields: { ...fields, at }, about, label: worded(about) });
  navigator.vibrate?.(15);
  send();
}

function logRound(result, view) {
  const { championship, standing, playing: players, facts } = view;
  const known = { seen: facts.seen, ...(standing?.inPlayoff && { playoff: 1 }), ...(championship?.like && { like: championship.like }) };
  forgetUndoElsewhere();
  queue({ championship: championship?.id ?? "", players, ...result, ...known }, aboutRound(outcome({ players, ...result }), view));
}

const seatsLeft = ({ names, facts }) => facts.limits.table - names.filter((player) => player.seated).length;
const tableFull = ({ facts }) => gettext("The table is full at %(most)s players. Sit someone out first.", { most: facts.limits.table });

/** `view` is what the player was looking at. Returns the reason if nothing can be done. */
export function tap({ name, value }, view) {
  const { championship } = view;
  if (name === "sit" && seatsLeft(view) < 1) return tableFull(view);
  if (name === "way") toggleWay(value);
  else if (name === "sit" || name === "stand") queue({ [name]: value }, { kind: name, name: view.nameOf(value) });
  else if (name === "again") queue({ again: championship.id, championship: sequelId(championship, news.now()), like: championship.like ?? championship.id }, { kind: "again" });
  else {
    const result = name === "draw" ? { draw: 1 } : pick(value, view);
    if (result) logRound(result, view);
  }
  return "";
}

/** Seats everyone named in the guest box, or nobody. Returns the reason if nobody. */
export function addGuests(box, view) {
  const longest = view.facts.limits.name;
  const typed = splitNames(box.value, view.facts.limits.separator, view.named);
  const who = (name) => view.named(name)?.id ?? lookKey(name);
  const names = [...new Map(typed.filter(who).map((name) => [who(name), name.trim()])).values()];
  const coming = names.filter((name) => !view.named(name)?.seated);
  if (!names.length) return gettext("Type a name.");
  if (!coming.length) return gettext("%(names)s: already at the table. Add an initial to tell two people apart.", { names: names.join(", ") });
  if (coming.some((name) => [...name].length > longest)) return gettext("A name has at most %(limit)s characters.", { limit: longest });
  if (coming.length > seatsLeft(view)) return tableFull(view);
  for (const name of coming) {
    const known = view.named(name);
    queue(known ? { sit: known.id } : { guest: name }, { kind: "sit", name: known?.name ?? name });
  }
  return "";
}
