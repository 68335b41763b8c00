// The Undo button, which two people often reach for at once.

import { gettext } from "../common/words.js";
import { aboutRound, headline } from "./labels.js";
import * as outbox from "./outbox.js";
import { card } from "./problems.js";

const ASK_FOR_MS = 60_000;
export const FINISHED = gettext("Finished early");

let elsewhere = null; // what another phone last undid: {label, at}

/** Call it when the page changes, unless a tap on this phone changed it. */
export function noticeUndoElsewhere(before, view) {
  const round = before.undoable;
  const sameBoard = before.championship?.id === view.championship?.id;
  const reopened = round?.isFinish && !view.championship?.ended_at;
  if (reopened && sameBoard) elsewhere = { label: FINISHED, at: performance.now() };
  if (round && !round.waiting && !round.unsaved && !round.isFinish && sameBoard && !view.roundIds.includes(round.id)) {
    elsewhere = { label: headline(round, before), at: performance.now() };
  }
}

function takeBack(round, view, queue) {
  // A tap that was sent may have arrived even though no answer came, so the server must be told.
  if (outbox.all().some((tap) => tap.id === round.id && !tap.sent)) outbox.remove(round.id);
  else queue({ undo: round.id }, { kind: "undo", of: aboutRound(round, view) });
}

function reopen({ championship }, queue) {
  const unsent = outbox.all().filter(({ fields, sent }) => fields.finish && fields.championship === championship.id && !sent).pop();
  if (unsent) outbox.remove(unsent.id);
  else queue({ reopen: 1, championship: championship.id }, { kind: "undo", of: { kind: "finish" } });
}

/** Returns a card to show, if there is something to say or to ask. */
export function undo(view, queue) {
  const round = view.undoable;
  if (round.isFinish) return reopen(view, queue);
  if (round.unsaved) {
    outbox.remove(round.id);
    return round.twin && !round.twin.undone && card("asked", gettext("Your tap is taken back."), gettext("The other phone’s round still counts."));
  }
  if (!(performance.now() - elsewhere?.at < ASK_FOR_MS)) return takeBack(round, view, queue);
  const choices = {
    [gettext("No, keep it")]: () => {},
    [gettext("Yes, undo it too")]: () => {
      forgetUndoElsewhere();
      takeBack(round, view, queue);
    },
  };
  const heading = gettext("Undo “%(round)s” as well?", { round: headline(round, view) });
  return card("asked", heading, gettext("Another phone has just undone “%(round)s”.", { round: elsewhere.label }), choices, [round]);
}

/** After logging a round, whoever presses Undo means that one. */
export function forgetUndoElsewhere() {
  elsewhere = null;
}
