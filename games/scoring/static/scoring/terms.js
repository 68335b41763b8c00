// A championship's name and terms, as its model and parts/terms.html word them. A saved board may
// have come in another language. One from before the site had languages has only its English.

import { gettext, ngettext } from "../common/words.js";
import { FORMATS } from "./counting.js";
import { byId, element } from "./dom.js";

/** Also for a night. */
export function nameOfChampionship({ like, given_name: given, number, name }) {
  if (like) return gettext("A new championship");
  const night = /^Night ([1-9][0-9]*)$/.exec(given ?? name);
  if (night) return gettext("Night %(number)s", { number: night[1] });
  return number === undefined ? name : given || gettext("Championship %(number)s", { number });
}

function rulesTitle({ preset, changes }) {
  const title = JSON.parse(byId("presets").textContent)[preset];
  return changes ? ngettext("%(rules)s with %(count)s change", "%(rules)s with %(count)s changes", changes, { rules: title }) : title;
}

export function termsOf({ rule, target, rules, terms }) {
  if (!rules) return Object.assign(element("span"), { innerHTML: terms }); // drawn, and escaped, by the server
  const title = rulesTitle(rules);
  return element("span", {}, FORMATS[rule].terms(target), "\u00a0· ", rules.url ? element("a", { href: rules.url }, title) : title);
}
