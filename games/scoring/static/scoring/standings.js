// Draws the standings and the latest rounds, as board/state.html and board/recent.html do for a
// page without JavaScript. tests/browser/table/test_counting.py holds the two together.

import { gettext, listed, ngettext, pgettext } from "../common/words.js";
import { LABELS } from "./counting.js";
import { BLANK_ID, element, marked, timeOfDay, withBoldNames } from "./dom.js";
import { ending } from "./ending.js";
import { face } from "./faces.js";
import { headline } from "./labels.js";
import { nameOfChampionship, termsOf } from "./terms.js";
import { GUEST } from "./view.js";

/** What the server has not yet heard of has no page. */
const link = (url, id, known, text) =>
  element(known ? "a" : "span", { class: "name", href: known && url.replace(BLANK_ID, id) }, text);

function tableOf(view, { table, columns: every, inWords }, whyUnranked, caption) {
  const { urls, merged, me } = view.facts;
  const anyoneWon = table.some(({ record }) => record.wins);
  const columns = every.filter(({ key, weight }) => anyoneWon || key !== "won" || weight === "score");
  const head = ({ key, heading, weight }) =>
    element("th", { scope: "col", class: `number ${weight}` }, key === "total" ? element("a", { href: urls.ranking }, heading) : heading);
  const who = ({ rank, record }) => {
    const words = inWords?.(record);
    const about = [
      link(urls.player, record.id, !record.id.startsWith(GUEST), view.nameOf(record.id)),
      words && element("small", {}, element("span", {}, gettext("%(clause)s;", { clause: words[0] })), " ", element("span", {}, words[1])),
      !rank && element("small", {}, whyUnranked(record)),
    ];
    return element("div", { class: "who" }, face(view.playerOf(record.id)), element("div", {}, about));
  };
  const line = ({ rank, record }) =>
    element(
      "tr",
      { class: rank === 1 && "leading", "data-player": record.id, "aria-current": record.id === (merged[me] ?? me) && "true" },
      element("td", {}, rank ?? "–"),
      element("th", { scope: "row" }, who({ rank, record })),
      columns.map(({ figure, weight }) => element("td", { class: `number ${weight}` }, figure(record))),
    );
  const rank = [element("span", { "aria-hidden": "true" }, "#"), element("span", { class: "visually-hidden" }, pgettext("in standings", "Rank"))];
  return element(
    "table",
    { class: inWords ? "standings worded" : "standings" },
    caption && element("caption", {}, caption),
    element("thead", {}, element("tr", {}, element("th", { scope: "col" }, rank), element("th", { scope: "col" }, gettext("Player")), columns.map(head))),
    element("tbody", {}, table.map(line)),
  );
}

function contenders({ standing, nameOf }) {
  const ids = standing.table.map((row) => row.record.id).filter((id) => standing.contenders.includes(id));
  return listed(ids.map(nameOf));
}

function outlook(view) {
  const { inPlayoff, left, table, parts, walkovers } = view.standing;
  const [hopeful, names] = [view.standing.contenders.length, new Text(contenders(view))];
  const late = parts.filter((part) => part === "after_end").length;
  const level = () => withBoldNames(gettext('<b class="name">%(names)s</b> are level. They play on, and each round’s loser drops out.', { names }));
  const some = () => withBoldNames(ngettext('Can still win: <b class="name">%(names)s</b>.', 'Can still win: <b class="name">%(names)s</b>.', hopeful, { names }));
  const gone = ngettext(
    'Walkover: <b class="name">%(names)s</b> left the playoff.',
    'Walkover: <b class="name">%(names)s</b> left the playoff.',
    walkovers.length,
    { names: new Text(listed(walkovers.map(view.nameOf))) },
  );
  const uncounted = ngettext("%(count)s round came after the end, and does not count.", "%(count)s rounds came after the end, and do not count.", late);
  return [
    inPlayoff && element("p", {}, level()),
    left > 0 && element("p", { class: "small" }, hopeful === table.length ? gettext("Everyone can still win.") : some()),
    walkovers.length > 0 && element("p", { class: "small" }, withBoldNames(gone)),
    late > 0 && element("p", { class: "small" }, uncounted),
  ];
}

function championshipTally(view) {
  const { standing, championship, facts } = view;
  const title = link(facts.urls.championship, championship.id, !championship.like, nameOfChampionship(championship));
  const toGo = standing.toGo && element("span", { class: "muted small" }, standing.toGo);
  return [
    element("div", { class: "row spread" }, element("h2", {}, standing.heading), toGo),
    standing.left > 0 && element("progress", { "aria-label": gettext("Progress to the title"), max: championship.target, value: standing.reached }),
    ...(standing.table.length
      ? [tableOf(view, standing, () => gettext("Unranked: sat in under half the rounds")), ...outlook(view)]
      : [element("p", { class: "muted" }, gettext("No rounds yet. Deal the cards, and the standings will appear here."))]),
    element("p", { class: "muted small" }, title, " · ", termsOf(championship)),
  ];
}

function captionOf({ tonight, facts }) {
  const rounds = ngettext("%(count)s round", "%(count)s rounds", tonight.rounds);
  const url = `${facts.urls.ranking}#all-time`;
  const ranking = tonight.byWins
    ? gettext('Ranked by who wins most, <a href="%(url)s">compared with luck</a>.', { url })
    : gettext('Ranked by who loses least, <a href="%(url)s">compared with luck</a>.', { url });
  return [gettext("%(label)s: %(detail)s", { label: gettext("This session"), detail: rounds }), ". ", ...marked(element("a", { href: url }), ranking)];
}

function casualTally(view) {
  const { tonight } = view;
  return [
    element("h2", {}, gettext("Casual rounds")),
    tonight.rounds
      ? tableOf(view, tonight, tonight.whyUnranked, captionOf(view))
      : element("p", { class: "muted" }, gettext("No rounds yet in this session. Casual rounds count in the all-time table, but not towards a title.")),
  ];
}

function nightTally(night) {
  return [
    element("h2", { class: "name" }, nameOfChampionship(night)),
    element("p", {}, gettext("This championship is played at several tables. Each table has its own link.")),
    element("a", { class: "button primary", href: night.url }, gettext("See the tables")),
  ];
}

export function state(view, canScore) {
  const { championship, standing, facts } = view;
  const crowned = standing?.finished && ending(view, canScore);
  const canFinish = standing?.rounds > 0 && standing.left > 0;
  const walkover = (standing?.inPlayoff || standing?.walkovers.length > 0) && !championship.like && facts.urls.championship_walkover?.replace(BLANK_ID, championship.id);
  const others = element(
    "div",
    { class: "row" },
    canFinish && element("button", { id: "finish", class: "button small", form: "tap", name: "finish" }, gettext("Finish now")),
    walkover && element("a", { class: "button small needs-signal", href: walkover }, standing.inPlayoff ? gettext("Someone has gone home") : gettext("Undo a walkover")),
    element("a", { class: "button small needs-signal", href: facts.urls.championship_new }, gettext("New championship")),
    championship && element("button", { class: "button small needs-signal", form: "act", formaction: facts.urls.casual }, gettext("Casual rounds")),
  );
  const tally = facts.night ? nightTally(facts.night) : championship ? championshipTally(view) : casualTally(view);
  return element("div", { class: "stack" }, crowned, element("section", { class: "panel tally" }, tally, canScore && others));
}

export function recent(view) {
  const { urls, group } = view.facts;
  const item = (round) => {
    const notes = [LABELS[round.part], round.timed && timeOfDay(round.at, group.zone)].filter(Boolean);
    const title = link(urls.round, round.id, !round.waiting, headline(round, view));
    const named = round.loser ?? round.winners[0];
    return element("li", { "data-round": !round.waiting && round.id }, element("span", { class: "who" }, named && face(view.playerOf(named)), title), element("span", { class: "muted small" }, notes.join(" · ")));
  };
  const list = element("ul", { class: "list" }, view.recent.map(item));
  return view.recent.length > 0 && element("section", { class: "panel" }, element("h2", {}, gettext("Latest rounds")), list);
}
