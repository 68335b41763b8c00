// The latest board that the server has given this page, and the site's clock.

import { keepUp, NO_SIGNAL } from "./live.js";
import { BARRED } from "./refusals.js";
import { poll } from "./sending.js";
import * as savedBoards from "./saved-boards.js";

const TRUSTED_TRIP_MS = 2_000; // a slower answer tells the time too loosely

export let board;
export let connectionError = "";
export let noAccess = false;
export let isSaved = false;
let skew = 0;
let changed;

export const now = () => Date.now() + skew;

/** Answers can overtake each other, so an older board is ignored. */
export function accept(fresh) {
  if (fresh.facts.group.id !== board.facts.group.id || fresh.revision < board.revision) return;
  board = fresh;
  changed();
}

async function save(force) {
  isSaved = await savedBoards.save({ ...board, skew }, force);
  changed();
}

export async function ask() {
  const asked = board;
  // Only a whole board brings a token, and says what this phone may do.
  const answer = await poll(asked.facts.urls.poll, document.forms.act?.elements.csrfmiddlewaretoken.value === "" ? "" : asked.stamp);
  const before = skew;
  if (answer.took < TRUSTED_TRIP_MS) skew = answer.skew;
  noAccess = Boolean(answer.noAccess);
  connectionError = noAccess ? BARRED.noAccess : answer.heard ? "" : NO_SIGNAL;
  if (noAccess) isSaved = false;
  // With nothing in between, even a lower revision is news: the site was restored from a backup.
  const force = Boolean(answer.board) && board === asked;
  if (force) board = answer.board;
  if (answer.board) {
    for (const input of document.querySelectorAll("[name=csrfmiddlewaretoken]")) input.value = answer.board.csrf;
    accept(answer.board);
  }
  if (answer.board || Math.abs(skew - before) > TRUSTED_TRIP_MS) await save(force);
  changed();
  return !connectionError;
}

/** Starts from the board that came with the page, or that was saved, and calls `onChange` from then on. */
export function follow(first, onChange) {
  [board, changed] = [first, onChange];
  skew = first.now ? first.now - Date.now() : (first.skew ?? 0);
  save(Boolean(first.now));
  keepUp({ stream: first.facts.urls.poll.replace(/poll\/$/, "news/"), shown: () => board.revision, ask });
}
