// When two spellings are one person: the phone's copy of games/names.py.
// tests/browser/table/test_names.py holds it to the Python.

const LOOKALIKES = [
  [/[\u115f\u1160\u2800\ufffc\u{13441}\u{13442}\u{16fe4}\u{1d159}]/gu, " "],
  [/(\u{1f3f4}[\u{e0020}-\u{e007f}]+)|\p{Default_Ignorable_Code_Point}/gu, "$1"],
  [/(?:[\p{Quotation_Mark}`\u02b9\u02bb\u02bc\u02bd\u2032]| \u0301)+/gu, "'"],
  [/\p{Dash}+/gu, "-"],
];

const MOST_PARTS = 12; // of one player's name

const spaced = (text) => text.trim().replace(/\s+/g, " ");
// Going through capitals makes "ß" into "ss", as Python's casefold does. That would also give the
// Turkish "ı" a dot, so it is left alone.
const folded = (text) => text.toLowerCase().replace(/[^ı]/gu, (letter) => letter.toUpperCase().toLowerCase());
const nameKey = (name) => spaced(folded(name.normalize("NFKC")).normalize("NFKC"));

/** Equal for names that look the same, such as O'Neil and O’Neil. Empty if nothing shows. */
export function lookKey(name) {
  const plain = LOOKALIKES.reduce((key, [pattern, replacement]) => key.replace(pattern, replacement), nameKey(name));
  return spaced(plain.normalize("NFC"));
}

/** The player whom a typed name means. If it could be either of two, the server says so. */
export function findNamed(players, name) {
  const exact = players.find((player) => nameKey(player.name) === nameKey(name));
  const alike = lookKey(name) ? players.filter((player) => lookKey(player.name) === lookKey(name)) : [];
  return exact ?? (alike.length === 1 ? alike[0] : undefined);
}

/** As `guests_in` in games/scoring/taps/guests.py. The parts are untrimmed, and may be blank. */
export function splitNames(text, separator, isKnown) {
  const joints = [...text.matchAll(new RegExp(separator, "gi"))];
  const starts = [0, ...joints.map((joint) => joint.index + joint[0].length)];
  const ends = [...joints.map((joint) => joint.index), text.length];
  const parts = [];
  for (let first = 0, last; first < starts.length; first = last + 1) {
    last = Math.min(first + MOST_PARTS, ends.length) - 1;
    while (last > first && !isKnown(text.slice(starts[first], ends[last]))) last -= 1;
    parts.push(text.slice(starts[first], ends[last]));
  }
  return parts;
}
