// Why a tap was refused. The language may change while the tap waits for a decision, so it keeps
// `barred`, if all that it lacked was a link, or else `reasons`: the server's words, by language.

import { gettext, LANGUAGE } from "../common/words.js";

export const BARRED = {
  noAccess: gettext("This phone is signed out, or its link has been revoked, or the group has been deleted."),
  cannotScore: gettext("This phone’s link no longer lets it score. Ask for the new score link."),
  shutOut: gettext("This link no longer works. Ask the organiser for a new one."),
};

// Before the site had languages, a tap kept only its English `reason`.
const ENGLISH = "en-gb";
const ONCE_BARRED = new Map([
  ["This phone is signed out, or its link has been revoked, or the group has been deleted.", "noAccess"],
  ["This phone’s link no longer lets it score. Ask for the new score link.", "cannotScore"],
  ["This link no longer works. Ask the organiser for a new one.", "shutOut"],
]);

export const barredFor = (barred) => ({ state: "refused", barred, reason: BARRED[barred] });

/** A key of BARRED, if the tap was refused for want of a link and not for anything in the tap itself. */
export const barOf = (tap) => (tap.state === "refused" && (tap.barred ?? ONCE_BARRED.get(tap.reason))) || null;

export function reasonOf(tap) {
  const { night, reason, reasons = { [ENGLISH]: reason } } = tap;
  const unsaid = night ? gettext("That night did not take it. Tell the organiser.") : gettext("The site refused it. Try again to see why.");
  return BARRED[barOf(tap)] ?? reasons[LANGUAGE] ?? unsaid;
}
