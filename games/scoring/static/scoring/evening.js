// Who has lost and won this evening, and what there is to say about it. Nothing here touches the page.
//
// An evening is {latest, loser, winner}, as games/scoring/championships/evening.py reads it: its
// latest rounds as {id, at, loser, winner}, and how often each player has been the loser and the winner.

import { gettext, LANGUAGE, pgettext } from "../common/words.js";

const MAX_BIGGEST_LOSERS = 3;
const WORTH_SAYING = 3; // rounds
const ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth"];
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

const NOTES = {
  loser: {
    run: (values) => pgettext("losses", "%(nth)s in a row", values),
    opening: () => gettext("The first loser tonight"),
    first: () => gettext("First loss tonight"),
    runOver: (values) => pgettext("losses", "%(name)s’s run is over", values),
    again: (values) => gettext("%(nth)s loss tonight", values),
    most: (values) => gettext("%(nth)s loss tonight, the most of anyone", values),
  },
  winner: {
    run: (values) => pgettext("wins", "%(nth)s in a row", values),
    opening: () => gettext("The first winner tonight"),
    first: () => gettext("First win tonight"),
    runOver: (values) => pgettext("wins", "%(name)s’s run is over", values),
    again: (values) => gettext("%(nth)s win tonight", values),
    most: (values) => gettext("%(nth)s win tonight, the most of anyone", values),
  },
};

/** English has its own, since plural forms cannot give 21st and 22nd. */
function ordinal(number) {
  // Translators: this is the "nth" of a loss or a win. The number is two or more.
  if (!LANGUAGE.startsWith("en")) return pgettext("ordinal", "%(number)sth", { number });
  return ORDINALS[number - 1] ?? number + SUFFIXES[new Intl.PluralRules("en", { type: "ordinal" }).select(number)];
}

const total = (counts) => Object.values(counts).reduce((sum, count) => sum + count, 0);

function counting(evening, round, step) {
  const moved = (role) => (round[role] ? { ...evening[role], [round[role]]: (evening[role][round[role]] ?? 0) + step } : evening[role]);
  return { loser: moved("loser"), winner: moved("winner") };
}

export const isOver = ({ latest }, now, pause) => latest.length > 0 && now - latest[latest.length - 1].at > pause;

/** A round that comes after so long a pause starts a new evening. */
export function withRound(evening, { id, at, loser, winners }, pause) {
  if (evening.latest.some((each) => each.id === id)) return evening;
  const before = isOver(evening, at, pause) ? { latest: [], loser: {}, winner: {} } : evening;
  const round = { id, at, loser, winner: winners[0] ?? null };
  return { latest: [...before.latest, round].sort((one, other) => one.at - other.at), ...counting(before, round, 1) };
}

export function withoutRound(evening, id) {
  const round = evening.latest.find((each) => each.id === id);
  return round ? { latest: evening.latest.filter((each) => each !== round), ...counting(evening, round, -1) } : evening;
}

/** {players, losses}, unless nobody stands out. */
export function biggestLosers(evening, everyone, champions) {
  const losses = Math.max(0, ...Object.values(evening.loser));
  const players = everyone.filter(({ id }) => losses && evening.loser[id] === losses);
  const room = players.some(({ id }) => champions.includes(id)) ? 1 : MAX_BIGGEST_LOSERS;
  return players.length > 0 && players.length <= room ? { players, losses } : null;
}

/** About the evening's last round, and whoever was its `role`: "loser" or "winner". */
export function noteOn(evening, role, nameOf) {
  const named = evening.latest.map((round) => round[role]).reverse();
  const runFrom = (start) => [...named.slice(start), undefined].findIndex((who) => who !== named[start]);
  const [who, before] = named;
  const [run, times, notes] = [runFrom(0), evening[role][who], NOTES[role]];
  const runIsKnown = run < named.length || run === times;
  if (run > 1 && runIsKnown) return notes.run({ nth: ordinal(run) });
  if (total(evening[role]) === 1) return notes.opening();
  if (times === 1) return notes.first();
  if (before && before !== who && runFrom(1) >= WORTH_SAYING) return notes.runOver({ name: nameOf(before) });
  const most = Object.entries(evening[role]).every(([other, count]) => other === who || count < times);
  return (most && times >= WORTH_SAYING ? notes.most : notes.again)({ nth: ordinal(times) });
}
