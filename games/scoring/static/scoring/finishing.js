// Finish now, which first says what would happen, as championship_finish.html does without JavaScript.

import { gettext, listed, ngettext } from "../common/words.js";
import { card } from "./problems.js";
import { queue } from "./tapping.js";

/** The question to show, unless there is no longer anything to finish. */
export function finishQuestion({ championship, standing, nameOf }) {
  if (!standing?.left || !standing.rounds) return null;
  const leaders = standing.table.filter(({ rank }) => rank === 1).map(({ record }) => nameOf(record.id));
  const names = listed(leaders);
  const tie = championship.ties === "shared" ? gettext("%(names)s will share the title.", { names }) : gettext("%(names)s are level, and will play off.", { names });
  const outcome = leaders.length === 1 ? gettext("%(name)s will be the champion.", { name: names }) : tie;
  const finish = () => queue({ finish: 1, championship: championship.id, ...(championship.like && { like: championship.like }) }, { kind: "finish" });
  const heading = ngettext("Finish after %(count)s round?", "Finish after %(count)s rounds?", standing.rounds);
  return card("asked", heading, outcome, { [gettext("Yes, finish")]: finish, [gettext("Keep playing")]: () => {} }, [championship]);
}
