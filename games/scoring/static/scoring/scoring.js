// The scoring page. Its forms work by themselves; this queues their taps instead, and draws the
// page from the server's facts and the taps that wait, so that it moves at once and with no signal.

import { gettext } from "../common/words.js";
import { setScoring, stayAwake } from "./awake.js";
import * as controls from "./controls.js";
import { byId, element, fill, setText } from "./dom.js";
import { finishQuestion } from "./finishing.js";
import { chosenWay, forgetAbsent } from "./full-result.js";
import { showLoserTitle } from "./loser-title.js";
import { endMoment, noticeNewRound } from "./moment.js";
import * as news from "./news.js";
import { openSavedBoard } from "./offline-page.js";
import * as outbox from "./outbox.js";
import { isDoubleTap, isPressing, sinceLastTap, watchPresses } from "./presses.js";
import { choose, ignoredCard, nightCards, problemCards, remark, remarksCard } from "./problems.js";
import { installWorker } from "./saved-boards.js";
import { report, retryAfterNewLink, send } from "./sending.js";
import { guardButtons } from "./settling.js";
import * as standings from "./standings.js";
import { addGuests, ours, queue, tap } from "./tapping.js";
import { noticeUndoElsewhere, undo } from "./undo.js";
import { viewOf } from "./view.js";
import { offerWayBack } from "./way-back.js";

const IDLE_MS = 5_000;
const NOT_SAVED = gettext("Keep this tab open: this phone cannot open it again without a signal.");

const part = (name) => document.querySelector(`[data-part="${name}"]`);
let view; // what is on the screen
let redraw; // see settling.js
let reply; // a card about the last tap, until the next one
let finishing = false; // the last tap was on Finish now
let handlingTap = false;
let tapped = false; // since the page was last drawn
let workerReady = false;
let leaving = false;

function showSignal() {
  const { connectionError, noAccess } = news;
  const saved = (workerReady || !byId("news")) && news.isSaved;
  byId("signal").hidden = !connectionError;
  setText(byId("signal"), connectionError && !saved && !noAccess ? `${connectionError} ${NOT_SAVED}` : connectionError);
  byId("board").classList.toggle("no-signal", Boolean(connectionError));
  byId("board").toggleAttribute("data-saved", saved);
}

const isBehind = (taps) => Boolean(news.connectionError) || taps.some((each) => each.state === "waiting");

function drawControls(before, taps) {
  forgetAbsent(view.playing);
  fill(part("roster"), controls.roster(view));
  controls.showLast(view, outbox.countWaiting(taps));
  if (fill(part("names"), controls.names(view, isBehind(taps)))) controls.fitNames();
  noticeNewRound(view, !before, news.now());
  offerWayBack(view, news.now(), !news.connectionError);
  setScoring(view.playing.length > 1);
  if (view.recent[0]?.id !== before?.recent[0]?.id) stayAwake();
}

/** Starts again on a new release, or with other rights, once that interrupts nothing. */
function reloadIfOutdated() {
  const { release, can_score: canScore } = news.board;
  const outdated = !import.meta.url.includes(release) || canScore !== Boolean(byId("tap"));
  const busy = chosenWay() || byId("guest")?.elements.guest.value;
  if (!outdated || busy || leaving || news.connectionError || Math.min(sinceLastTap(), performance.now()) < IDLE_MS) return;
  leaving = true;
  installWorker().then(() => location.reload());
}

/** A championship at several tables has its own page. What a saved board says may be old news. */
function followToTables() {
  const { night } = news.board.facts;
  if (!night || leaving || ours().length || news.connectionError || !byId("news")) return;
  leaving = true;
  location.replace(night.url);
}

/** The champion, and as much of the final standings as will fit above the dock. */
function showResult() {
  const dock = byId("tap");
  const floor = innerHeight - (dock && getComputedStyle(dock).bottom === "0px" ? dock.offsetHeight : 0);
  const hidden = part("state").querySelector("table").getBoundingClientRect().bottom - floor;
  scrollBy(0, Math.ceil(Math.min(hidden, byId("crowned").getBoundingClientRect().top)));
}

function draw() {
  if (handlingTap || isPressing()) return;
  const [before, taps] = [view, ours()];
  view = viewOf(news.board.facts, taps, news.now());
  if (before && !tapped) noticeUndoElsewhere(before, view);
  redraw(() => drawBoard(before, taps), !before || (tapped && before.facts === view.facts));
  tapped = false;
  const waiting = taps.some((each) => each.state === "waiting");
  showLoserTitle(news.board.stamp, isBehind(taps), redraw);
  followToTables();
  if (!waiting) reloadIfOutdated();
}

function drawBoard(before, taps) {
  const over = Boolean(view.standing?.finished);
  const { noAccess } = news;
  fill(part("state"), !noAccess && standings.state(view, Boolean(byId("tap"))));
  fill(part("recent"), !noAccess && standings.recent(view));
  const question = finishing && finishQuestion(view);
  finishing = Boolean(question);
  fill(byId("problems"), question, reply?.cloneNode(true), problemCards(taps, view.facts.group.zone, view.championship), nightCards(), remarksCard());
  if (byId("tap")) drawControls(before, taps);
  showSignal();
  byId("holder").classList.toggle("first", !view.championship && !view.recent.length); // between nights it is the news
  if (question && tapped) byId("problems").querySelector("button").focus();
  if (over && !noAccess && (before ? !before.standing?.finished : !scrollY && !document.querySelector(".way-back.first"))) showResult();
}

function refuseSeat(reason) {
  byId("seat-refusal").hidden = !reason;
  setText(byId("seat-refusal"), reason);
}

/** Draws once, after all that the tap has changed. */
function handleTap(action) {
  [handlingTap, reply, finishing] = [true, null, false];
  endMoment();
  try {
    action();
  } finally {
    [handlingTap, tapped] = [false, true];
    draw();
  }
}

function onClick(event) {
  const button = event.target.closest("button");
  // The roster's buttons belong to the form too, but stand outside it.
  if (button?.form !== byId("tap")) return;
  event.preventDefault();
  if (isDoubleTap(event, button)) return;
  handleTap(() => {
    if ("choice" in button.dataset) choose(button);
    else if (button.name === "undo") reply = undo(view, queue) || null;
    else if (button.name === "finish") finishing = true;
    else refuseSeat(tap(button, view));
  });
}

function onGuest(event) {
  event.preventDefault();
  handleTap(() => {
    const reason = addGuests(event.target.elements.guest, view);
    refuseSeat(reason);
    if (!reason) event.target.reset();
  });
}

function start(first) {
  // A phone that can only watch has no dock, but may hold taps from when it could score.
  if (!byId("tap")) byId("signal").after(element("div", { id: "problems", role: "alert" }));
  redraw = guardButtons(byId("board"), {
    onSettled: draw,
    onIgnored() {
      reply = ignoredCard();
      draw();
    },
  });
  news.follow(first, draw);
  watchPresses(byId("board"), draw);
  report({
    answered(board, text) {
      if (text) remark(text);
      news.accept(board);
    },
    paused: draw,
  });
  outbox.onChange(draw);
  addEventListener("storage", (event) => !event.newValue && news.ask()); // another tab has sent a tap
  byId("board").addEventListener("click", onClick);
  if (byId("tap")) {
    byId("guest").addEventListener("submit", onGuest);
    addEventListener("resize", controls.fitNames);
  }
  if (first.now && first.can_score) retryAfterNewLink(first.facts.group.id);
  draw();
  installWorker().then((ready) => {
    workerReady = ready;
    draw();
  });
}

if (byId("news")) start(JSON.parse(byId("news").textContent));
else openSavedBoard().then((board) => board && start(board));
send();
