// For the home page, a night's pages, and each page of a group but its scoring page. It sends the
// taps that wait, and says at the foot of the screen what is unsent, needs an answer or is out of date.

import { gettext, ngettext } from "../common/words.js";
import { byId, element, fill } from "./dom.js";
import * as outbox from "./outbox.js";
import { card, choose, DISCARD, discard, hasRemarks, nightCards, problemCards, remark, remarksCard } from "./problems.js";
import { barOf } from "./refusals.js";
import * as savedBoards from "./saved-boards.js";
import { poll, report, retryAfterNewLink, send } from "./sending.js";
import { guardButtons } from "./settling.js";

const POLL_MS = 15_000;
const SHOW_WAITING_MS = 1_000; // most taps have gone by then, and need no notice

const page = document.querySelector(".group-head")?.dataset; // the home page and a table's have none
const tray = element("div", { id: "sync", class: "problems tray no-print", role: "status" });
const redraw = guardButtons(tray, { onSettled: draw, onIgnored() {} });
const boards = new Map(); // the latest that this phone has of each group
let unreachable = false;
let showWaiting = false;
let sentHere = false;
let inUse = Boolean(document.querySelector(".messages"));

const taps = () => outbox.all().filter((tap) => !tap.night && (!page || tap.group === page.group));

/** A night's pages keep themselves up to date. */
const isStale = () => Boolean(page?.revision) && !byId("live") && boards.get(page.group)?.revision > Number(page.revision);

/** A table's own form shows its waiting result. */
const isOnPage = (tap) => Boolean(document.querySelector(`[data-table="${tap.fields.table}"]`));

function noteBoard(board) {
  const { id } = board.facts.group;
  if (!(boards.get(id)?.revision > board.revision)) boards.set(id, board);
}

function groupCards(id, own) {
  const group = boards.get(id)?.facts.group;
  const waiting = showWaiting ? outbox.countWaiting(own) : 0;
  const missing = gettext("These scores leave out unsent taps. This phone will send them when it has a signal.");
  const cards = [...(waiting ? [card("asked", ngettext("%(count)s tap waiting.", "%(count)s taps waiting.", waiting), missing)] : []), ...problemCards(own, group?.zone)];
  const scoringPage = own[0].urls.poll.replace(/poll\/$/, "");
  const name = group?.name ?? own[0].groupName;
  const open = name ? gettext("Open %(group)s", { group: name }) : gettext("Open the group");
  if (!page) cards[0]?.append(element("a", { class: "button small name", href: scoringPage }, open));
  return cards;
}

function noAccessCard(own) {
  const why = gettext("This phone can no longer open the group. To send the taps, sign in or open the group’s link.");
  const heading = ngettext("Not saved: %(count)s tap.", "Not saved: %(count)s taps.", own.length);
  return own.length > 0 && card("refused", heading, why, { [DISCARD]: discard(own) }, own);
}

function pageCard() {
  const choices = { [gettext("Reload")]: () => location.reload() };
  if (isStale()) return card("asked", gettext("This page is out of date."), gettext("The group has changed since it was loaded."), choices);
  return unreachable && !byId("live") && card("asked", gettext("No signal."), gettext("This page may be out of date."));
}

function draw(expected = false) {
  const barred = taps().filter((tap) => barOf(tap) === "noAccess");
  const others = taps().filter((tap) => !barred.some(({ id }) => id === tap.id));
  const groups = [...new Set(others.map((tap) => tap.group))];
  const cards = groups.flatMap((id) => groupCards(id, others.filter((tap) => tap.group === id)));
  redraw(() => fill(tray, pageCard(), cards, nightCards((tap) => showWaiting && (tap.fields.undo ? Date.now() - tap.at > SHOW_WAITING_MS : !isOnPage(tap))), noAccessCard(barred), remarksCard()), expected);
}

async function checkForChanges() {
  if (document.hidden) return;
  const { board, skew, heard, noAccess } = await poll(page.poll, boards.get(page.group)?.stamp);
  unreachable = !heard && !noAccess;
  if (board) {
    boards.set(page.group, board);
    await savedBoards.save({ ...board, skew });
  }
  draw();
}

/** Signing out, leaving a group and deleting one all end on the home page. Its list of groups may
 * come from the browser's cache, so it only says which to ask about: `poll` removes the board. */
function checkAccess(listed) {
  for (const [id, { facts }] of boards) if (!listed.includes(id)) poll(facts.urls.poll);
  listed.forEach(retryAfterNewLink);
}

function onPause() {
  showWaiting = true;
  if (sentHere && isStale() && !inUse && !hasRemarks() && !outbox.countWaiting(taps())) location.reload();
  else draw();
}

async function start() {
  const saved = page ? [await savedBoards.load(page.page)] : await savedBoards.loadAll();
  saved.filter(Boolean).forEach(noteBoard);
  if (page) {
    checkForChanges();
    setInterval(checkForChanges, POLL_MS);
    addEventListener("online", checkForChanges);
    document.addEventListener("visibilitychange", checkForChanges);
  } else if (byId("held")) {
    checkAccess(JSON.parse(byId("held").textContent));
  }
  setTimeout(onPause, SHOW_WAITING_MS);
  send();
}

byId("main").append(tray);
tray.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-choice]")) return;
  choose(target);
  draw(true);
});
for (const type of ["pointerdown", "keydown", "input"]) {
  addEventListener(type, ({ target }) => (inUse ||= !tray.contains(target)));
}
report({
  answered(board, text) {
    sentHere ||= board.facts.group.id === page?.group;
    if (text) remark(text);
    noteBoard(board);
  },
  paused: onPause,
});
outbox.onChange(() => queueMicrotask(draw));
addEventListener("pageshow", ({ persisted }) => persisted && send());
savedBoards.installWorker();
start();
