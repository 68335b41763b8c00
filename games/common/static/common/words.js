// Words, numbers and lists in the page's language: the phone's copy of games/words.py.
// The page has loaded Django's catalogue by now, unless it is in English.
// Pass each function its message as a plain string, so that `make messages` finds it.

const { django } = globalThis;

export const LANGUAGE = document.documentElement.lang;

const PLACEHOLDER = /%\((\w+)\)s/;
const lists = new Intl.ListFormat(LANGUAGE);
const marks = django ? { ",": django.get_format("THOUSAND_SEPARATOR"), ".": django.get_format("DECIMAL_SEPARATOR") } : {};

/** A string, or, if a value is a node or a list of nodes, the sentence's pieces to give to `element`. */
function filled(message, values) {
  if (!values) return message;
  const pieces = message.split(PLACEHOLDER).map((piece, at) => (at % 2 ? values[piece] : piece.replaceAll("%%", "%")));
  return pieces.some((piece) => piece instanceof Object) ? pieces.flat() : pieces.join("");
}

export const gettext = (message, values) => filled(django?.gettext(message) ?? message, values);
export const pgettext = (context, message, values) => filled(django?.pgettext(context, message) ?? message, values);

/** Either form may hold `%(count)s`. */
export function ngettext(one, many, count, values) {
  return filled(django?.ngettext(one, many, count) ?? (count === 1 ? one : many), { count: figure(count), ...values });
}

/** With the server's separators, which are not always the browser's. */
export function figure(value, places = 0) {
  const english = value.toLocaleString("en-GB", { minimumFractionDigits: places, maximumFractionDigits: places });
  return english.replace(/[,.]/g, (mark) => marks[mark] ?? mark);
}

/** Ann, Bo and Cy. */
export const listed = (names) => lists.format(names);
