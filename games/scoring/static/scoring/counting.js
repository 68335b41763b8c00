// The phone's copy of games/standings, so that the table moves with no signal.
// tests/browser/table/test_counting.py holds it to the Python.
//
// A round is {players, loser, winners, playoff}. A record is {id, rounds, losses, wins, chance,
// expected, expected_wins, missed}; its last four are in parts of WHOLE, so that sums are exact.

import { figure, gettext, ngettext, pgettext } from "../common/words.js";

const WHOLE = 27_720; // every table's size divides it
const ENOUGH_ROUNDS = 20;

const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const nearest = (above, below) => Math.floor((2 * above + below) / (2 * below));
const decimal = (above, below) => (below ? figure(nearest(100 * above, below) / 100, 2) : "–");
const percent = (above, below) => gettext("%(number)s%%", { number: nearest(100 * above, below) });
const charged = (record) => record.losses * WHOLE + record.missed;

const column = (key, heading, figure) => (weight = "extra") => ({ key, heading, figure, weight });
const played = column("played", pgettext("column", "Played"), (record) => record.rounds);
const won = column("won", pgettext("column", "Won"), (record) => record.wins);
const lost = column("lost", pgettext("column", "Lost"), (record) => record.losses);
const missed = column("missed", pgettext("column", "Missed"), (record) => (record.missed ? `+${decimal(record.missed, WHOLE)}` : "–"));
const total = column("total", pgettext("column", "Lost + missed"), (record) => decimal(charged(record), WHOLE));

export const FORMATS = {
  fewest_losses: {
    measure: "lost",
    score: charged,
    reached: (rounds) => rounds,
    ranked: regulars,
    hopeful(records, left, target) {
      const field = regulars(records, target, left);
      const behind = (own) => sum(field, (rival) => Math.max(0, Math.ceil((charged(own) - charged(rival)) / WHOLE)));
      return field.filter((record) => behind(record) <= left);
    },
    columns: (anyoneMissed) =>
      anyoneMissed ? [played("roomy"), won("roomy"), lost(), missed("roomy"), total("score")] : [played(), won(), lost("score")],
    terms: (target) => ngettext("Fewest losses in %(count)s round", "Fewest losses in %(count)s rounds", target),
    heading: (rounds, target) => gettext("Round %(number)s of %(target)s", { number: rounds + 1, target }),
    toGo: (left) => ngettext("%(count)s round left", "%(count)s rounds left", left),
  },
  first_to_wins: {
    measure: "won",
    score: (record) => -record.wins,
    reached: (rounds, records) => Math.max(0, ...records.map((record) => record.wins)),
    ranked: (records) => records,
    hopeful: (records) => records,
    columns: () => [played(), lost(), won("score")],
    terms: (target) => ngettext("First to %(count)s win", "First to %(count)s wins", target),
    heading: (rounds) => gettext("Round %(number)s", { number: rounds + 1 }),
    toGo: (left) => ngettext("%(count)s win from the title", "%(count)s wins from the title", left),
  },
};

export const LABELS = {
  ordinary: "",
  playoff: gettext("Playoff"),
  idle_playoff: gettext("Playoff, not counted"),
  after_end: gettext("After the end, not counted"),
};

function regulars(records, rounds, toCome = 0) {
  const enough = records.filter((record) => 2 * (record.rounds + toCome) >= rounds);
  return enough.length ? enough : records;
}

/** At a table of two, either name gives the other. */
export function outcome({ players, loser = null, winner = null }) {
  const other = (who) => (players.length === 2 && who && players.find((each) => each !== who)) || null;
  const winning = winner ?? other(loser);
  return { players, loser: loser ?? other(winner), winners: winning ? [winning] : [] };
}

/** Adds rounds to the records of earlier ones. */
function tally(earlier) {
  // Totals that a phone kept from version 0.1 have no `expected_wins`.
  const records = earlier.map((record) => ({ expected_wins: record.chance, ...record }));
  const counted = { records, rounds: sum(records, ({ chance }) => chance) / WHOLE };
  let everyRound = records.length ? records[0].chance + records[0].missed : 0;
  counted.add = ({ players, loser, winners }) => {
    const share = WHOLE / players.length;
    for (const id of players.filter((who) => !records.some((record) => record.id === who))) {
      records.push({ id, rounds: 0, losses: 0, wins: 0, chance: 0, expected: 0, expected_wins: 0, missed: everyRound });
    }
    for (const record of records) {
      if (!players.includes(record.id)) {
        record.missed += share;
        continue;
      }
      record.rounds += 1;
      record.chance += share;
      record.expected += loser ? share : 0;
      record.expected_wins += winners.length ? share : 0;
      record.losses += record.id === loser ? 1 : 0;
      record.wins += winners.includes(record.id) ? 1 : 0;
    }
    everyRound += share;
    counted.rounds += 1;
  };
  return counted;
}

/** Rows of {rank, record}, best first. Equals share a rank, and the unqualified have none. */
function rank(records, compare, qualified) {
  const sorted = [...records].sort(compare);
  const field = sorted.filter(qualified);
  const rows = field.map((record) => ({ rank: field.findIndex((other) => !compare(other, record)) + 1, record }));
  return [...rows, ...sorted.filter((record) => !qualified(record)).map((record) => ({ rank: null, record }))];
}

/** Where a championship stands after these rounds, oldest first. If it was finished early,
 * `endsAfter` says how many of them came before that. `walkovers` are {player, at}, oldest first. */
export function progress({ rule, target, ties, walkovers = [] }, rounds, earlier = [], endsAfter = null) {
  const format = FORMATS[rule];
  const counted = tally(earlier);
  const { records } = counted;
  const reached = () => format.reached(counted.rounds, records);
  const parts = [];
  for (const round of rounds.slice(0, endsAfter ?? rounds.length)) {
    if (reached() >= target) break;
    parts.push(round.playoff ? "idle_playoff" : "ordinary");
    if (!round.playoff) counted.add(round);
  }

  const out = [];
  const ranked = format.ranked(records, counted.rounds);
  const compare = (one, other) => format.score(one) - format.score(other) || out.indexOf(one.id) - out.indexOf(other.id);
  const table = () => rank(records, compare, (record) => ranked.includes(record));
  const left = endsAfter !== null ? 0 : Math.max(0, target - reached());
  const leaders = table().filter((row) => row.rank === 1).map((row) => row.record);
  let contenders = (left ? format.hopeful(records, left, target) : leaders).map((record) => record.id);

  const finished = () => !left && (ties === "shared" || contenders.length === 1);
  const gone = [];
  function walkOver(leavers) {
    for (const { player } of leavers) {
      if (left || finished() || !contenders.includes(player)) continue;
      contenders = contenders.filter((who) => who !== player);
      out.unshift(player);
      gone.push(player);
    }
  }
  for (const { players, loser, winners, playoff } of rounds.slice(parts.length)) {
    walkOver(walkovers.filter(({ at }) => rounds.slice(0, parts.length + 1).some((round) => round.at > at)));
    const absent = walkovers.filter(({ player }) => !players.includes(player));
    const rest = contenders.filter((who) => !absent.some(({ player }) => player === who));
    const decisive = loser ? rest.includes(loser) : !winners.length;
    if (finished() || rest.length < 2 || !decisive || !rest.every((who) => players.includes(who))) {
      parts.push(playoff ? "idle_playoff" : "after_end");
      continue;
    }
    walkOver(absent);
    parts.push("playoff");
    if (loser) out.unshift(loser);
    contenders = contenders.filter((who) => who !== loser);
  }
  walkOver(walkovers);
  return {
    table: table(),
    columns: format.columns(records.some((record) => record.missed)),
    heading: finished() ? gettext("Final standings") : left ? format.heading(counted.rounds, target) : gettext("Playoff"),
    toGo: left ? format.toGo(left) : reached() < target && gettext("Finished early"),
    rounds: counted.rounds,
    measure: left || finished() ? format.measure : "lost",
    reached: reached(),
    left,
    contenders,
    walkovers: gone,
    finished: finished(),
    inPlayoff: !left && !finished(),
    parts,
  };
}

/** The table of a session: losses against chance, or wins where few rounds name a loser. */
export function longRun(rounds, earlier = []) {
  const counted = tally(earlier);
  rounds.forEach(counted.add);
  const { records } = counted;
  const [losses, wins] = [sum(records, (record) => record.losses), sum(records, (record) => record.wins)];
  const byWins = 2 * losses < counted.rounds && losses < wins;
  const ratio = (record) => (byWins ? [record.wins * WHOLE, record.expected_wins] : [record.losses * WHOLE, record.expected]);
  const score = (record) => (ratio(record)[0] / (ratio(record)[1] || Infinity)) * (byWins ? -1 : 1);
  const needed = Math.min(ENOUGH_ROUNDS, Math.ceil(Math.max(0, ...records.map((record) => record.rounds)) / 2));
  const rates = (record) => ratio(record).map((parts) => percent(parts, record.rounds * WHOLE));
  const measured = (record) => ratio(record)[1] > 0;
  const inWords = ([share, luck]) => [
    byWins ? gettext("won %(share)s of rounds", { share }) : gettext("lost %(share)s of rounds", { share }),
    gettext("luck alone gives %(share)s", { share: luck }),
  ];
  return {
    table: rank(records, (one, other) => score(one) - score(other), (each) => each.rounds >= needed && measured(each)),
    columns: [played(), ...(byWins ? [won()] : [won("roomy"), lost()])],
    inWords: (record) => measured(record) && inWords(rates(record)),
    whyUnranked(record) {
      if (measured(record)) return ngettext("Unranked: under %(count)s round", "Unranked: under %(count)s rounds", needed);
      return byWins ? gettext("Unranked: no round with a winner") : gettext("Unranked: no round with a loser");
    },
    rounds: counted.rounds,
    byWins,
  };
}
