// Rounds and taps, in words. A tap outlives a change of language, so it keeps facts, as `about`:
// {kind: "round", loser, winners}, {kind: "sit" or "stand", name}, {kind: "finish" or "again"}, or
// {kind: "undo", of: one of these}. Players are given by name.

import { gettext, listed, ngettext } from "../common/words.js";

/** As `headline` in games/common/wording.py. */
function result({ loser, winners }) {
  const names = { loser, winners: listed(winners) };
  if (!winners.length) return loser ? gettext("%(loser)s lost", names) : gettext("A draw");
  if (!loser) return ngettext("%(winners)s won", "%(winners)s won", winners.length, names);
  return ngettext("%(loser)s lost, %(winners)s won", "%(loser)s lost, %(winners)s won", winners.length, names);
}

const WORDINGS = {
  round: result,
  sit: (about) => gettext("%(name)s joins", about),
  stand: (about) => gettext("%(name)s sits out", about),
  finish: () => gettext("finish now"),
  again: () => gettext("play again"),
  undo: ({ of }) => gettext("undo “%(tap)s”", { tap: worded(of) }),
};

export const worded = (about) => WORDINGS[about.kind](about);

/** Of a tap or its twin. Those from before the site had languages have only their English `label`. */
export const labelOf = ({ about, label }) => (about ? worded(about) : label);

/** A night's table, as `HeatLabel.with_table` in games/nights/labels.py. */
export const whereIs = (place) => (place.playoff ? gettext("Playoff %(heat)s, table %(table)s", place) : gettext("Heat %(heat)s, table %(table)s", place));

export const aboutRound = ({ loser, winners }, { nameOf }) => ({ kind: "round", loser: loser && nameOf(loser), winners: winners.map(nameOf) });

/** Cy lost, Ann won. */
export const headline = (round, view) => worded(aboutRound(round, view));
