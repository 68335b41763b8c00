"""A poster, drawn: the news on green felt, beside the table on a playing card."""

from collections.abc import Sequence
from math import cos, radians, sin

from django.utils.text import capfirst

from games.colours import INK, PALETTE, colour_name
from games.faces import initial
from games.limits import LOSER_TITLE
from games.summaries.pictures.canvas import Canvas
from games.summaries.pictures.lettering import SANS, SERIF, Type, drawable, emoji_file
from games.summaries.pictures.poster import Mention, Person, Poster, Row
from games.words import figure, listed, ngettext, npgettext
from games.words import gettext as _

WIDTH, HEIGHT = 1200, 630
LEFT, RIGHT = 60, 650  # of the news
CARD_LEFT, CARD_RIGHT = 706, 1140

# As in css/base.css.
FELT, FELT_DEEP, ON_FELT, ON_FELT_MUTED = "#14523a", "#0c3626", "#f8f3e4", "#c2d9ca"
GOLD, GOLD_SOFT, CARD, MUTED = "#efc352", "#faedc6", "#fffdf8", "#56605a"

# crown.svg, measured from the middle of its foot.
_CROWN = [
    [(-10, -5), (-12, -17), (-5, -12), (0, -21), (5, -12), (12, -17), (10, -5)],
    [(-10, -3), (10, -3), (10, 0), (-10, 0)],
]
_CROWN_WIDTH = 24
MOST_FACES = 5


def draw(poster: Poster) -> bytes:
    canvas = Canvas(WIDTH, HEIGHT, FELT)
    canvas.disc(1190, 315, 400, FELT_DEEP)
    _heading(canvas, poster)
    middle = 336 if poster.loser else 385
    if len(poster.top.people) == 1:
        _one_on_top(canvas, poster.top, poster.crowned, middle)
    elif poster.top.people:
        _several_on_top(canvas, poster.top, poster.crowned, middle)
    else:
        type_ = Type(SERIF, 72, 700).shrunk(poster.top.words, RIGHT - LEFT, 40)
        _line(canvas, LEFT, middle, RIGHT, poster.top.words, type_, ON_FELT)
    if poster.loser:
        _loser(canvas, poster.loser)
    if poster.rows:
        _table(canvas, poster)
    else:
        _crown(canvas, 1000, 400, 220)
    brand = Type(SERIF, 28, 700)
    _crown(canvas, CARD_RIGHT - brand.width("Palace") - 26, 599, 28)
    canvas.write(CARD_RIGHT, 589, "Palace", brand, ON_FELT, "right")
    return canvas.png()


def name_of(person: Person) -> str:
    if name := drawable(person.name):
        return name
    # Translators: in a picture, for a name whose letters cannot be drawn.
    return capfirst(_("%(colour)s player") % {"colour": colour_name(person.colour)})


def _line(
    canvas: Canvas, x: float, y: float, right: float, text: str, type_: Type, colour: str
) -> None:
    """Text that may be a little smaller, and then shorter, so as to end by `right`."""
    type_ = type_.shrunk(text, right - x, round(type_.size * 0.75))
    canvas.write(x, y, type_.cut(text, right - x), type_, colour)


def _heading(canvas: Canvas, poster: Poster) -> None:
    _line(canvas, LEFT, 64, RIGHT, drawable(poster.group), Type(SANS, 28, 600), GOLD)
    title = drawable(poster.title) or poster.kind
    _line(canvas, LEFT, 112, RIGHT, title, Type(SERIF, 44, 700), ON_FELT)
    type_ = Type(SANS, 24).shrunk(poster.note, RIGHT - LEFT, 18)
    lines = type_.wrapped(poster.note, RIGHT - LEFT)
    for at, line in enumerate(lines):
        y = 160 + 24 * at - 6 * (len(lines) - 1)
        _line(canvas, LEFT, y, RIGHT, line, type_, ON_FELT_MUTED)


def _one_on_top(canvas: Canvas, top: Mention, crowned: bool, y: float) -> None:
    (person,) = top.people
    y += 14 if crowned else 0
    canvas.disc(LEFT + 88, y, 88, GOLD if crowned else ON_FELT)
    canvas.disc(LEFT + 88, y, 82, FELT)
    _face(canvas, LEFT + 88, y, 77, person)
    if crowned:
        _crown(canvas, LEFT + 62, y - 88, 72, tilt=-16)
    x, name = LEFT + 204, name_of(person)
    type_ = Type(SERIF, 92, 700).shrunk(name, RIGHT - x, 54)
    lines = type_.wrapped(name, RIGHT - x)
    type_ = type_.shrunk(max(lines, key=type_.width), RIGHT - x, 34)
    step = type_.size * 1.2
    y -= (step * len(lines) + (84 if top.detail else 50)) / 2
    for line in lines:
        canvas.write(x, y + step / 2, type_.cut(line, RIGHT - x), type_, ON_FELT)
        y += step
    _line(canvas, x, y + 24, RIGHT, top.words, Type(SANS, 36, 600), GOLD)
    _line(canvas, x, y + 66, RIGHT, drawable(top.detail), Type(SANS, 24), ON_FELT_MUTED)


def _several_on_top(canvas: Canvas, top: Mention, crowned: bool, y: float) -> None:
    for place in range(min(len(top.people), MOST_FACES)):
        if crowned:
            _crown(canvas, LEFT + 48 + 108 * place, y - 84, 40)
    _faces(canvas, LEFT + 48, y - 32, 48, 108, top.people, MOST_FACES, FELT)
    names = _names(top.people, Type(SERIF, 32, 700), RIGHT - LEFT)
    type_ = Type(SERIF, 56, 700).shrunk(names, RIGHT - LEFT, 32)
    canvas.write(LEFT, y + 60, names, type_, ON_FELT)
    detail, small = drawable(top.detail), Type(SANS, 24)
    room = RIGHT - LEFT - 16 - small.width(detail) * 0.8
    words = Type(SANS, 32, 600).shrunk(top.words, room, 26)
    canvas.write(LEFT, y + 114, words.cut(top.words, RIGHT - LEFT), words, GOLD)
    x = LEFT + words.width(top.words) + 16
    _line(canvas, x, y + 117, RIGHT, detail, small, ON_FELT_MUTED)


def _loser(canvas: Canvas, loser: Mention) -> None:
    canvas.box((LEFT, 496, RIGHT, 596), 50, FELT_DEEP)
    _faces(canvas, LEFT + 50, 546, 34, 58, loser.people, 3, FELT_DEEP)
    x, right = LEFT + 44 + 58 * min(len(loser.people), 3), RIGHT - 30
    usual = _(LOSER_TITLE)
    said = f"{drawable(loser.words) or usual} · {loser.detail}"
    _line(canvas, x, 525, right, said, Type(SANS, 22), ON_FELT_MUTED)
    names = _names(loser.people, Type(SERIF, 27, 700), right - x)
    _line(canvas, x, 562, right, names, Type(SERIF, 36, 700), ON_FELT)


def _names(people: Sequence[Person], type_: Type, width: float) -> str:
    """As many as fit, and a count of the rest. One or two are always named, if only in part."""
    names = [name_of(person) for person in people[:MOST_FACES]]
    for count in range(len(names), 1, -1):
        rest = len(people) - count
        text = listed([*names[:count], _others(rest)] if rest else names)
        if type_.width(text) <= width:
            return text
    if len(people) == 1:
        return names[0]
    second = names[1] if len(people) == 2 else _others(len(people) - 1)
    room = width - type_.width(listed(["", ""]))
    first = type_.cut(names[0], max(room / 2, room - type_.width(second)))
    return listed([first, type_.cut(second, room - type_.width(first) + 1)])


def _others(count: int) -> str:
    # Translators: the last item of a list of names, as in "Ann, Bo and 3 more".
    others = npgettext("after some names", "%(count)s more", "%(count)s more", count)
    return others % {"count": figure(count)}


def _table(canvas: Canvas, poster: Poster) -> None:
    lines = len(poster.rows) + bool(poster.more)
    step = min(84, 430 / lines)
    height = 70 + step * lines + 14
    top = 298 - height / 2
    canvas.box((CARD_LEFT + 10, top + 10, CARD_RIGHT + 10, top + height + 10), 26, GOLD)
    canvas.box((CARD_LEFT, top, CARD_RIGHT, top + height), 26, CARD)
    left, right = CARD_LEFT + 26, CARD_RIGHT - 26
    measure = Type(SANS, 19).shrunk(poster.measure, (right - left) * 0.42, 14)
    canvas.write(right, top + 40, poster.measure, measure, MUTED, "right")
    end = right - measure.width(poster.measure) - 12
    _line(canvas, left, top + 38, end, poster.heading, Type(SERIF, 24, 700), INK)
    y = top + 70 + step / 2
    for row in poster.rows:
        if row.person in poster.top.people:
            box = (CARD_LEFT + 12, y - step / 2 + 2, CARD_RIGHT - 12, y + step / 2 - 2)
            canvas.box(box, 14, GOLD_SOFT)
        _row(canvas, y, row)
        y += step
    if poster.more:
        middle = (CARD_LEFT + CARD_RIGHT) / 2
        more = ngettext("and %(count)s more", "and %(count)s more", poster.more)
        canvas.write(
            middle, y, more % {"count": figure(poster.more)}, Type(SANS, 24), MUTED, "centre"
        )


def _row(canvas: Canvas, y: float, row: Row) -> None:
    score, aside, right = Type(SANS, 28, 700), Type(SANS, 16), CARD_RIGHT - 26
    canvas.write(CARD_LEFT + 38, y, str(row.person.rank or "–"), Type(SANS, 24), MUTED, "centre")
    _face(canvas, CARD_LEFT + 84, y, 23, row.person)
    canvas.write(right, y - 9 if row.aside else y, row.figure, score, INK, "right")
    canvas.write(right, y + 16, row.aside, aside, MUTED, "right")
    end = right - max(score.width(row.figure), aside.width(row.aside)) - 14
    _line(canvas, CARD_LEFT + 120, y, end, name_of(row.person), Type(SANS, 28, 600), INK)


def _faces(
    canvas: Canvas,
    x: float,
    y: float,
    radius: float,
    step: float,
    people: Sequence[Person],
    most: int,
    ground: str,
) -> None:
    """In a row. If there are too many, the last place counts the rest."""
    shown = people if len(people) <= most else people[: most - 1]
    for person in shown:
        canvas.disc(x, y, radius + 3, ground)
        _face(canvas, x, y, radius, person)
        x += step
    if rest := len(people) - len(shown):
        canvas.disc(x, y, radius + 3, ground)
        _badge(canvas, x, y, radius, f"+{rest}", ON_FELT)


def _face(canvas: Canvas, x: float, y: float, radius: float, person: Person) -> None:
    """As on the site, but someone whose name cannot be drawn wears their rank for an initial."""
    colour = PALETTE[person.colour].bright
    letter = drawable(initial(drawable(person.name)))
    if emoji := emoji_file(person.emoji) or emoji_file(letter):
        canvas.disc(x, y, radius, colour)
        canvas.emoji(x, y, radius * 1.2, emoji)
    else:
        _badge(canvas, x, y, radius, letter or str(person.rank or ""), colour)


def _badge(canvas: Canvas, x: float, y: float, radius: float, text: str, colour: str) -> None:
    canvas.disc(x, y, radius, colour)
    type_ = Type(SANS, round(radius * 1.04), 700).shrunk(text, radius * 1.5, 10)
    canvas.write(x, y, text, type_, INK, "centre")


def _crown(canvas: Canvas, x: float, y: float, width: float, tilt: float = 0) -> None:
    """Standing on the point."""
    c, s = (turn(radians(tilt)) * width / _CROWN_WIDTH for turn in (cos, sin))
    for part in _CROWN:
        canvas.shape([(x + c * u - s * v, y + s * u + c * v) for u, v in part], GOLD)
