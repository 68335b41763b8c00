// What the scoring page shows: the server's facts (games/scoring/taps/facts.py), with this phone's
// waiting taps carried out on top of them. Nothing here touches the page.

import { longRun, outcome, progress } from "./counting.js";
import { withoutRound, withRound } from "./evening.js";
import { findNamed } from "./names.js";

export const GUEST = "guest:";
const RECENT_ROUNDS = 5;
const DAY_MS = 86_400_000;
const SPREAD = 69_069;

export const isRound = (tap) => "players" in tap.fields && !tap.fields.same;

/** The id of what Play again starts at that time, as in games/scoring/championships/sequels.py. */
export function sequelId({ sequel_seed: seed, evening_shift_ms: shift }, now) {
  const low = (parseInt(seed.slice(-8), 16) * SPREAD + Math.floor((now + shift) / DAY_MS)) % 2 ** 32;
  return seed.slice(0, -8) + low.toString(16).padStart(8, "0");
}

function roster(facts) {
  const players = new Map(facts.players.map((player) => [player.id, { ...player }]));
  const named = (name) => findNamed([...players.values()], name);

  function find(who) {
    if (!who.startsWith(GUEST)) return players.get(facts.merged[who] ?? who);
    const name = who.slice(GUEST.length);
    if (!named(name)) players.set(who, { id: who, name, seated: false, archived: false });
    return named(name);
  }
  return { players, named, find };
}

function roundOf({ id, at, fields }, find) {
  const idOf = (who) => who && find(who)?.id;
  const players = fields.players.map(idOf);
  if (!players.every(Boolean)) return null; // the server will say why not
  const result = outcome({ players, loser: idOf(fields.loser), winner: idOf(fields.winner) });
  return { id, at: fields.at ?? at, timed: true, playoff: Boolean(fields.playoff), waiting: true, ...result };
}

/** The championship on the table and its rounds, once these taps have been carried out. */
function carryOut(facts, taps, find) {
  let { championship, earlier, evening } = facts; // those saved by version 0.1 have no evening
  let rounds = [...facts.rounds];
  let lastAt = facts.session_last_at;
  for (const tap of taps) {
    const { undo, finish, reopen, again, guest, sit, stand } = tap.fields;
    const mover = guest ? GUEST + guest : (sit ?? stand);
    if (mover) Object.assign(find(mover) ?? {}, stand ? { seated: false } : { seated: true, archived: false });
    if (undo) rounds = rounds.filter((round) => round.id !== undo);
    if (undo && evening) evening = withoutRound(evening, undo);
    if ((finish || reopen) && tap.fields.championship === championship?.id) {
      championship = { ...championship, ended_at: finish ? (championship.ended_at ?? tap.fields.at) : null };
      if (reopen) championship.walkovers = [];
    }
    if (again && again === championship?.id) {
      const id = tap.fields.championship;
      const like = championship.like ?? again;
      championship = { ...championship, id, like, sequel_seed: id, ended_at: null, walkovers: [] };
      [rounds, earlier] = [[], []];
    }
    const round = isRound(tap) && tap.fields.championship === (championship?.id ?? "") && roundOf(tap, find);
    if (!round || rounds.some(({ id }) => id === round.id)) continue;
    if (!championship && round.at - lastAt > facts.limits.session_ms) [rounds, earlier] = [[], []];
    lastAt = Math.max(lastAt, round.at);
    evening &&= withRound(evening, round, facts.limits.session_ms);
    const later = rounds.findIndex((other) => other.at > round.at);
    rounds.splice(later < 0 ? rounds.length : later, 0, round);
  }
  return { championship, earlier, rounds, lastAt, evening };
}

/** How many of the rounds came before an early finish, as in games/scoring/championships/standings.py. */
function endsAfter({ ended_at: end }, rounds, earlier) {
  const count = rounds.map((round) => !round.playoff && round.at <= end).lastIndexOf(true) + 1;
  return end && (count || earlier.length) ? count : null;
}

/** The latest round, or an early finish that followed it. But if this phone's own latest tap was asked
 * about or refused, Undo must take back that tap, and not the round that now shows in its place. */
function undoTarget(last, endedAt, taps, recently) {
  if (endedAt && recently(endedAt) && !(last?.at > endedAt)) return { id: "finish", isFinish: true };
  const own = taps.filter((tap) => "players" in tap.fields && tap.state !== "waiting").pop();
  const at = own && (own.fields.at ?? own.at);
  if (own && recently(at) && (!last || at >= last.at || own.twin?.id === last.id)) return { ...own, unsaved: true };
  return last?.timed && recently(last.at) ? last : null;
}

/** `taps` are all of the group's that are in the outbox. `now` is by the site's clock. */
export function viewOf(facts, taps, now) {
  const { players, named, find } = roster(facts);
  let { championship, earlier, rounds, lastAt, evening } = carryOut(facts, taps.filter((tap) => tap.state === "waiting"), find);
  if (!championship && now - lastAt > facts.limits.session_ms) [rounds, earlier] = [[], []];

  const standing = championship && progress(championship, rounds, earlier, endsAfter(championship, rounds, earlier));
  const tonight = championship ? null : longRun(rounds, earlier);
  const { table } = standing ?? tonight;
  // Equals are listed in the order that they joined the group.
  const joined = [...players.keys()];
  const turn = (row) => joined.indexOf(row.record.id);
  table.sort((one, other) => (one.rank ?? table.length + 1) - (other.rank ?? table.length + 1) || turn(one) - turn(other));

  const measure = standing?.measure ?? facts.casual_measure;
  const tied = standing?.inPlayoff ? standing.contenders : null;
  const names = [...players.values()]
    .filter((player) => !player.archived || tied?.includes(player.id))
    .map((player) => {
      const record = table.find((row) => row.record.id === player.id)?.record;
      const shown = !facts.night && !standing?.finished && (player.seated || Boolean(tied?.includes(player.id)));
      const playing = shown && (!tied || tied.includes(player.id));
      return { ...player, shown, playing, count: record?.[measure === "won" ? "wins" : "losses"] ?? 0 };
    });
  const recent = rounds.map((round, n) => ({ ...round, part: standing?.parts[n] ?? "ordinary" })).slice(-RECENT_ROUNDS).reverse();
  return {
    facts,
    championship,
    standing,
    tonight,
    evening,
    everyone: [...players.values()],
    names,
    named,
    recent,
    field: measure === "won" ? "winner" : "loser",
    playing: names.filter((player) => player.playing).map((player) => player.id),
    roundIds: rounds.map((round) => round.id),
    undoable: undoTarget(recent[0], championship?.ended_at, taps, (at) => now - at <= facts.limits.undo_ms),
    nameOf: (who) => players.get(who)?.name ?? "",
    playerOf: (who) => players.get(who) ?? { name: "" },
  };
}
