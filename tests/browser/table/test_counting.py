"""The phone's arithmetic and standings against the server's, on made-up evenings."""

import json
import random
import re
from datetime import timedelta
from html import unescape

import pytest
from django.template.loader import render_to_string
from django.utils import timezone, translation

from games.common.writing import lock_group
from games.engine import PRESETS, Rules
from games.groups.services import create_group
from games.scoring.championships import evening
from games.scoring.championships.finishing import finish_early
from games.scoring.championships.sequels import sequel_id
from games.scoring.championships.services import put_on_table, start_championship
from games.scoring.rounds.adding import add_round, new_round
from games.scoring.rounds.entering import Arrival
from games.scoring.taps import facts
from games.scoring.taps.board import board_of
from games.scoring.taps.facts import milliseconds, phone_facts
from games.standings import ForPlayoff, Outcome, Rule, Terms, Ties, all_time_table, progress, tally
from games.standings.all_time import against_chance, measure_of
from games.standings.columns import in_words, long_run_columns
from tests.support.groups import start

PEOPLE = "abcdefgh"
RULE_SETS = [Rules(), Rules(hand_size=4), PRESETS["race"], Rules(hand_size=4, jokers=2)]
COUNT = """async (cases) => {
    const { progress, longRun } = await import("/static/scoring/counting.js");
    const byId = Object.fromEntries;
    const lines = ({ table, columns, inWords }) => byId(table.map(({ rank, record }) => [
        record.id,
        [rank, ...columns.map((c) => `${c.heading} ${c.weight} ${c.figure(record)}`)]
            .concat(inWords?.(record) || []),
    ]));
    const counted = JSON.parse(cases).map(({ terms, rounds, cut }) => {
        const state = progress(terms, rounds, [], cut);
        const { parts, left, finished, contenders, walkovers } = state;
        const outlook = [left, finished, contenders.sort(), walkovers];
        return [lines(state), parts, ...outlook, lines(longRun(rounds))];
    });
    return JSON.stringify(counted);
}"""
SEQUEL = """async ([championship, now]) =>
    (await import("/static/scoring/view.js")).sequelId(championship, now)"""
DRAW = """async ([facts, taps]) => {
    const { viewOf } = await import("/static/scoring/view.js");
    const { state, recent } = await import("/static/scoring/standings.js");
    const view = viewOf(facts, taps, Date.now());
    return [state(view, true), recent(view)].map((part) => part.outerHTML ?? "").join("");
}"""


def made_up_round(dice, people, kinds=("loser", "winner", "both", "draw", "tied")):
    table = dice.sample(people, dice.choice([len(people)] * 3 + [2, len(people) - 1]))
    kind = dice.choice(kinds)
    winners = {"winner": table[:1], "both": table[:1], "tied": table[:2]}.get(kind, [])
    return Outcome.of(table, table[-1] if kind in ("loser", "both") else None, winners)


def lines(table, columns, measure=None):
    def cells(record):
        measured = measure and against_chance(record, measure) is not None
        words = in_words(record, measure) if measured else ()
        figures = [f"{each.heading} {each.weight} {each.figure(record)}" for each in columns]
        return [*figures, *words]

    return {row.entry.player: [row.rank, *cells(row.entry)] for row in table}


def test_the_phone_counts_as_the_server_does(join):
    dice, cases, expected = random.Random(11), [], []
    for _ in range(1500):
        terms = Terms(dice.choice(list(Rule)), dice.randint(1, 8), dice.choice(list(Ties)))
        people = PEOPLE[: dice.randint(3, 8)]
        kinds = dice.choice(
            [["loser"], ["winner"] * 3 + ["tied", "loser"], ["loser", "both", "draw", "tied"]]
        )
        outcomes = [made_up_round(dice, people, kinds) for _ in range(dice.randint(0, 16))]
        flags = [dice.random() < 0.15 for _ in outcomes]
        rounds = list(zip(outcomes, flags, strict=True))
        ordinary = [number for number, flag in enumerate(flags, 1) if not flag]
        cut = dice.choice(ordinary) if ordinary and dice.random() < 0.3 else None
        played = [ForPlayoff(each) if flag else each for each, flag in rounds]
        gone = dice.sample(people, dice.randint(0, 3))
        gone = dict(zip(gone, sorted(dice.randint(0, len(played)) for _ in gone), strict=True))
        state = progress(terms, played, ends_after=cut, walkovers=gone)
        plain = [
            {"players": list(o.players), "loser": o.loser, "winners": list(o.winners), "playoff": f}
            for o, f in rounds
        ]
        agreed = {"rule": terms.rule.value, "target": terms.target, "ties": terms.ties.value}
        agreed["walkovers"] = [{"player": who, "at": after} for who, after in gone.items()]
        plain = [each | {"at": number} for number, each in enumerate(plain, 1)]
        cases.append({"terms": agreed, "rounds": plain, "cut": cut})
        records = tally(outcomes)
        measure = measure_of(records)
        expected.append(
            [
                lines(state.table, terms.format.columns(state.anyone_missed)),
                *(
                    state.parts,
                    state.left,
                    state.finished,
                    sorted(state.contenders),
                    state.walkovers,
                ),
                lines(all_time_table(records), long_run_columns(measure), measure),
            ]
        )
    assert len({part for case in expected for part in case[1]}) == 4
    assert sum(bool(case[5]) for case in expected) > 50
    counted = json.loads(join().evaluate(COUNT, json.dumps(cases)))
    for case, found, right in zip(cases, counted, expected, strict=True):
        assert found == right, case


def test_the_phone_and_the_server_agree_on_what_play_again_starts(group, join, monkeypatch):
    group.time_zone = "America/Los_Angeles"
    group.save()
    finished, page = start(group), join()
    kept, dawn = phone_facts(board_of(group))["championship"], timezone.now() + timedelta(days=1)
    dawn = dawn.astimezone(group.zone).replace(hour=6, minute=0)
    ids = []
    for hours in (-12, -2, 2):
        moment = dawn + timedelta(hours=hours)
        ids.append(page.evaluate(SEQUEL, [kept, milliseconds(moment)]))
        with monkeypatch.context() as patch:
            patch.setattr(timezone, "now", lambda moment=moment: moment)
            assert ids[-1] == str(sequel_id(finished))
    assert ids[0] == ids[1] != ids[2]


def words(html):
    return re.sub(r"<[^>]*>|\s", "", unescape(html))


@pytest.mark.parametrize("language", ["en-gb", "de", "es", "fr"])
def test_waiting_taps_draw_the_page_that_the_server_will(join, monkeypatch, language):
    """With few rounds sent one by one, so that the totals of earlier ones are used too.

    The facts were kept in English, whatever the page's language is now.
    """
    monkeypatch.setattr(facts, "OPEN_ROUNDS", 5)
    monkeypatch.setattr(evening, "LATEST", 5)
    page, dice = join(locale=language), random.Random(11)
    for number in range(12):
        group = create_group("Kitchen", ["Ann", "<b>Bo", "Cy", "Inés"])
        people, rule = list(group.players.all()), list(Rule)[number % 3 == 1]
        terms = Terms(rule, dice.randint(2, 8), dice.choice(list(Ties)))
        championship = start_championship(group, terms, RULE_SETS[number % 4], "Cup" * (number % 2))
        put_on_table(group, championship := None if number % 3 == 2 else championship)
        taps, stored = [], dice.randint(0, 8)
        for turn in range(stored + dice.randint(1, 4)):
            if turn == stored:
                before, taps = phone_facts(board_of(group)), []
            outcome = made_up_round(dice, people, ["both"] * 6 + ["draw"])
            moment = timezone.now() - timedelta(minutes=40 - turn)
            with lock_group(group):
                round_ = new_round(group, played_at=moment)
                add_round(round_, outcome, championship, Arrival.QUEUED)
            taps.append(as_tap(round_, outcome))
            if championship and dice.random() < 0.15:
                finish_early(championship, at=moment)
                group.current.refresh_from_db()
                fields = {"finish": 1, "championship": str(championship.pk)}
                taps.append({"state": "waiting", "fields": fields | {"at": milliseconds(moment)}})
        context = {"group": group, "board": board_of(group), "can_score": True}
        with translation.override(language):
            parts = (f"scoring/board/{name}.html" for name in ("state", "recent"))
            drawn = [render_to_string(part, context) for part in parts]
        assert words(page.evaluate(DRAW, [before, taps])) == words("".join(drawn))


def as_tap(round_, outcome):
    ids = outcome.renamed(lambda player: str(player.uuid))
    fields = {"championship": str(round_.championship_id or ""), "players": list(ids.players)}
    result = {} if ids.draw else {"loser": ids.loser, "winner": ids.winners[0]}
    return {
        "id": str(round_.uuid),
        "state": "waiting",
        "fields": fields | result | {"at": milliseconds(round_.played_at)},
    }
