// Cards for the taps that the server asked about or refused. Each stays until the player decides.

import { gettext, ngettext } from "../common/words.js";
import { element, timeOfDay } from "./dom.js";
import { labelOf, whereIs } from "./labels.js";
import * as outbox from "./outbox.js";
import { reasonOf } from "./refusals.js";
import { isBarred, isSending, send } from "./sending.js";
import { isRound } from "./view.js";

const MOST_LISTED = 6;
export const DISCARD = gettext("Discard");

const actions = new Map(); // by a button's meaning
const shown = new Set(); // ids of taps
let remarks = [];
let oneByOne = false;

/** Something to know about a tap that was saved. */
export function remark(text) {
  remarks = [...remarks, text];
}

export const hasRemarks = () => remarks.length > 0;

/** `choices` gives an action for each button's label. `taps` are those that the card is about. */
export function card(kind, heading, text, choices = {}, taps = []) {
  const buttons = Object.entries(choices).map(([label, action]) => {
    const meaning = [label, heading, ...taps.map((tap) => tap.id)].join(" ");
    actions.set(meaning, action);
    return element("button", { type: "button", class: "button small", "data-choice": true, "data-meaning": meaning }, label);
  });
  const words = element("p", { class: "name" }, element("b", {}, heading), " ", text);
  return element("div", { class: `problem ${kind}` }, words, buttons.length > 0 && element("div", { class: "row" }, buttons));
}

export function choose(button) {
  actions.get(button.dataset.meaning)();
}

export const discard = (taps) => () => taps.forEach((tap) => outbox.remove(tap.id));

const resend = (taps, fields) => () => {
  for (const tap of taps) outbox.update(tap.id, { state: "waiting", fields: { ...tap.fields, ...fields } });
  send();
};

/** Only the server knows whether the other phone's round still stands, so it is sent the answer. */
const sameRounds = (taps) => () => {
  for (const tap of taps) (tap.twin ? resend([tap], { same: tap.twin.id }) : discard([tap]))();
};

function summary(lines) {
  const more = lines.length - MOST_LISTED;
  const clauses = [...lines.slice(0, MOST_LISTED), ...(more > 0 ? [ngettext("and %(count)s more", "and %(count)s more", more)] : [])];
  return clauses.map((clause, at) => (at < clauses.length - 1 ? gettext("%(clause)s;", { clause }) : clause)).join(" ");
}

/** A tap, with when and how the other phone logged it. */
function asLogged(tap, zone) {
  const { twin } = tap;
  const [own, other] = [labelOf(tap), twin && labelOf(twin)];
  const round = twin?.at ? gettext("%(round)s at %(time)s", { round: own, time: timeOfDay(twin.at, zone) }) : own;
  return other && other !== own ? gettext("%(round)s (as “%(other)s”)", { round, other }) : round;
}

/** One question for the whole run of rounds that another phone seems to have logged too. */
function question(taps, zone) {
  const rounds = summary(taps.map((tap) => asLogged(tap, zone)));
  const [same, other] = [sameRounds(taps), resend(taps, { sure: 1 })];
  if (taps.length === 1) {
    const choices = { [gettext("Same round")]: same, [gettext("Another round: log it")]: other };
    return card("asked", gettext("The same round?"), gettext("Another phone has logged this too: %(round)s.", { round: rounds }), choices, taps);
  }
  const choices = { [gettext("Same rounds")]: same, [gettext("Log them too")]: other, [gettext("One by one")]: () => (oneByOne = true) };
  const heading = ngettext("The same %(count)s round?", "The same %(count)s rounds?", taps.length);
  return card("asked", heading, gettext("Another phone has logged these too: %(rounds)s.", { rounds }), choices, taps);
}

function questionAfterUndo(tap) {
  const choices = { [gettext("Log it")]: resend([tap], { same: "", sure: 1 }), [DISCARD]: discard([tap]) };
  const why = gettext("The other phone’s round (%(round)s) has been undone, so neither round counts now.", { round: labelOf(tap.twin) });
  return card("asked", gettext("Log “%(round)s” after all?", { round: labelOf(tap) }), why, choices, [tap]);
}

const notSaved = (labels) => gettext("Not saved: %(taps)s.", { taps: summary(labels) });

function refusal(taps, championship) {
  const overtaken = taps.every((tap) => tap.fields.finish && !isBarred(tap)); // it would be refused again
  const choices = overtaken ? {} : { [gettext("Try again")]: resend(taps) };
  const from = taps.every(isRound) && taps[0].fields.championship;
  if (from && !isBarred(taps[0])) {
    const there = championship && championship.id !== from && !championship.like ? championship.id : "";
    choices[there ? gettext("Log in this championship") : gettext("Log as casual")] = resend(taps, { championship: there, playoff: "" });
  }
  choices[DISCARD] = discard(taps);
  return card("refused", notSaved(taps.map(labelOf)), reasonOf(taps[0]), choices, taps);
}

/** For one group's taps. `championship` is the one that the page shows, if any. */
export function problemCards(taps, zone, championship) {
  // A new problem waits until sending pauses, since the next answer may belong on the same card.
  const problems = taps.filter((tap) => tap.state !== "waiting" && (!isSending() || shown.has(tap.id)));
  for (const tap of problems) shown.add(tap.id);
  const asked = problems.filter((tap) => tap.state === "asked" && !tap.twin?.undone);
  const refused = problems.filter((tap) => tap.state === "refused");
  const reasons = [...new Set(refused.map(reasonOf))];
  if (asked.length === 1) oneByOne = false;
  return [
    ...(asked.length ? [question(oneByOne ? asked.slice(0, 1) : asked, zone)] : []),
    ...problems.filter((tap) => tap.state === "asked" && tap.twin?.undone).map(questionAfterUndo),
    ...reasons.map((reason) => refusal(refused.filter((tap) => reasonOf(tap) === reason), championship)),
  ];
}

/** For taps at a night's tables. Whichever page is open must tell of them, since theirs may have moved on. */
export function nightCards(isUnseen = () => true) {
  const taps = outbox.all().filter((tap) => tap.night);
  const worded = (tap) => `${labelOf(tap)} (${tap.place ? whereIs(tap.place) : tap.where})`;
  const waiting = taps.filter((tap) => tap.state === "waiting" && isUnseen(tap));
  const promise = gettext("Keep this page open, and it will send when the signal is back.");
  const refusal = (tap) => card("refused", notSaved([worded(tap)]), reasonOf(tap), { [DISCARD]: discard([tap]) }, [tap]);
  return [
    ...taps.filter((tap) => tap.state === "refused").map(refusal),
    ...(waiting.length ? [card("asked", gettext("Waiting: %(taps)s.", { taps: summary(waiting.map(worded)) }), promise)] : []),
  ];
}

export const remarksCard = () =>
  hasRemarks() && card("asked", gettext("Saved, but not counted."), remarks.slice(-MOST_LISTED).join(" "), { [gettext("OK")]: () => (remarks = []) });

export const ignoredCard = () => card("asked", gettext("That tap did nothing."), gettext("The button had only just changed. Check it, and tap again."));
