"""Any input gives rounds, a question or a refusal; and a true sheet is never misread."""

import json
from datetime import date, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from games.transfer.sheets import limits
from games.transfer.sheets.report import report
from tests.support.sheets import SAMPLES, damage, read

CELLS = [
    *["", "", "0", "0", "1", "1", "2", "3", "x", "L", "W", "-", "1st", "2nd", "1e99", "²", '"'],
    *["Ann", "Bo", "Cy", "ann", "Ann, Bo", "Ann > Bo", "a long note about crisps", "\0", "٣"],
    *["Date", "Round", "Player", "Players", "Loser", "Winner", "Result", "Place", "Total", "Game"],
    *["Year", "Month", "Day", "Order", "Score", "Player 1", "Championship", "x" * 70],
    *["29.12", "1/2/2025", "2025-01-02", "31.02.", "46004", "3 Jan"],
    *["Ann 12", "Bo (3)", "Ann/Bo", "#REF!", "3 Jan: Ann", "Player 2", "11-7", "---", "TRUE", ":"],
]
tables = st.lists(st.lists(st.sampled_from(CELLS), max_size=6), max_size=7)


def check(reading):
    assert bool(reading.rounds) == reading.ready
    assert reading.ready or reading.questions or len(reading.refusal) > 10
    json.dumps(report(reading), ensure_ascii=False).encode()


@given(st.binary(max_size=200))
def test_any_bytes(data):
    check(read(data))


@settings(max_examples=200)
@given(tables, st.data())
def test_any_table_with_any_answers(rows, data):
    sheet, answers = "\n".join(map("\t".join, rows)).encode(), {}
    for _ in range(5):
        reading = read(sheet, answers)
        check(reading)
        if choices := reading.questions or list(reading.choices.values()):
            choice = data.draw(st.sampled_from(choices))
            answers[choice.key] = data.draw(st.sampled_from([*choice.options] or ["2025"]))


@settings(max_examples=100)
@given(st.sampled_from(sorted(SAMPLES.glob("*.*[vnl]"))), st.data())
def test_a_sample_with_a_stretch_overwritten(path, data):
    content = path.read_bytes()
    start = data.draw(st.integers(0, len(content)))
    rest = content[start + data.draw(st.integers(0, 20)) :]
    check(read(content[:start] + data.draw(st.binary(max_size=6)) + rest))


@settings(max_examples=100)
@given(st.data())
def test_bg_stats_with_any_value_replaced(data):
    check(read(damage(json.loads((SAMPLES / "bg-stats.json").read_bytes()), data)))


NAMES = ["Ann", "Søren", "Mary Ann", "May", "JP", "li", "李雷", "O'Neil"]


def _columns(cell):
    return lambda order, names: [cell(order, name) if name in order else "" for name in names]


LAYOUTS = [
    (lambda names: names, _columns(lambda order, name: str(int(name == order[-1])))),
    (lambda names: names, _columns(lambda order, name: "L" if name == order[-1] else "W")),
    (lambda names: names, _columns(lambda order, name: str(order.index(name) + 1))),
    (lambda names: ["Players", "Loser"], lambda order, _: [", ".join(sorted(order)), order[-1]]),
    (None, lambda order, names: [*order, *[""] * (len(names) - len(order))]),
]


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(NAMES), min_size=2, unique=True), st.sampled_from(LAYOUTS), st.data()
)
def test_a_true_sheet_is_read_rightly_or_asked_about(names, layout, data):
    tables = st.lists(st.sampled_from(names), min_size=2, unique=True)
    orders = data.draw(st.lists(tables, min_size=1, max_size=12))
    dated, numbered, titled, noted = data.draw(st.tuples(*[st.booleans()] * 4))
    header, cells = layout
    rows = [["Friday Palace"], []] * titled
    if header:
        rows.append(["Date"] * dated + ["Round"] * numbered + header(names))
    for number, order in enumerate(orders):
        day = f"{date(2025, 12, 13) + timedelta(number // 3 * 7):%d.%m.%Y}"
        note = ["", "we ran out of crisps"] * (noted and number % 4 == 1)
        rows.append([day] * dated + [str(number + 1)] * numbered + cells(order, names) + note)
    reading = read("\n".join(map(";".join, rows)).encode())
    assert reading.refusal is None
    if reading.ready:
        rounds = [(set(outcome.players), outcome.loser) for _, outcome in reading.rounds]
        assert rounds == [(set(order), order[-1]) for order in orders]


def test_a_file_past_the_size_limit_is_refused():
    assert "20 MB" in read(b"Ann,Bo\n" + b"0,1\n" * (limits.MAX_BYTES // 4)).refusal


def test_the_limit_on_rounds_is_exact(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROUNDS", 10)
    assert len(read(b"Ann,Bo\n" + b"0,1\n" * 10).rounds) == 10
    assert read(b"Ann,Bo\n" + b"0,1\n" * 11).refusal == limits.too_many_rounds()
