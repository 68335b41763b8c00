// The home page gets every group that this phone holds ready for no signal. An app on an iPhone's
// home screen has storage of its own, so it starts with nothing that Safari had saved.

import { gettext } from "../common/words.js";
import { byId, element, fill } from "./dom.js";
import * as outbox from "./outbox.js";
import "./pages.js";
import * as savedBoards from "./saved-boards.js";
import { poll } from "./sending.js";

const wanted = JSON.parse(byId("to-keep").textContent);

const isCurrent = (board, listed) =>
  ["revision", "release", "can_score"].every((key) => board?.[key] === listed[key]) && board.facts.me === listed.me;

/** The answers to those taps will bring the board. */
const hasTapsWaiting = ({ id }) => outbox.all().some((tap) => tap.group === id && tap.state === "waiting");

/** One at a time, so that a tap or the next page never queues behind thirty requests. */
async function keepReady() {
  if (!(await savedBoards.installWorker())) return;
  let added = false;
  let missing = false;
  for (const listed of wanted) {
    const before = await savedBoards.load(listed.page);
    if (isCurrent(before, listed) || (before && hasTapsWaiting(listed))) continue;
    if (!before && !(await savedBoards.hasRoom())) {
      missing = true;
      continue;
    }
    const { board, skew, noAccess } = await poll(listed.poll);
    if (!board && !noAccess) return; // the signal has gone
    const saved = board && (await savedBoards.refresh({ ...board, skew }, before));
    added ||= saved && !before;
    missing ||= !saved;
  }
  if (added && !missing) fill(byId("kept"), element("span", { class: "badge success" }, gettext("Saved for no signal")));
}

if (wanted.length) {
  // A browser that agrees will not clear waiting taps to make room. Safari favours a home screen's apps.
  navigator.storage?.persist?.().catch(() => {});
  keepReady();
  addEventListener("online", keepReady);
}
