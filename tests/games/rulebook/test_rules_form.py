import pytest
from django.http import QueryDict

from games.engine import FIELD_VALUES, PRESETS, BadRules, Rules
from games.rulebook.forms import RulesForm, rules_query
from games.rulebook.words.options import OPTIONS, PRESET_SUMMARIES, changes, rules_title


def one_change_from_each_preset():
    for preset in PRESETS.values():
        for field, allowed in FIELD_VALUES.items():
            for value in allowed if len(allowed) < 20 else (allowed[0], allowed[-1]):
                try:
                    yield preset.replace(**{field: value})
                except BadRules:
                    continue


def test_the_form_has_words_for_every_preset_and_option_of_the_engine():
    assert list(PRESET_SUMMARIES) == list(PRESETS)
    assert set(OPTIONS) == set(FIELD_VALUES)


def test_any_rule_set_survives_its_query_string_using_only_offered_choices():
    for rules in one_change_from_each_preset():
        query = QueryDict(rules_query(rules))
        form = RulesForm(query)
        assert form.is_valid(), form.errors
        assert form.cleaned_data["rule_set"] == rules
        for field in set(query) - {"rules", "move_limit"}:
            assert query[field] in OPTIONS[field].values


def test_an_empty_form_is_classic_for_two():
    form = RulesForm({})
    assert form.is_valid()
    assert (form.cleaned_data["rule_set"], form.cleaned_data["seats"]) == (Rules(), 2)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("decks=1&seats=6", "Too few cards"),
        ("rules=backpacker&skip_rank=3", "two powers"),
        ("jokers=3", "jokers must be 0, 1 or 2"),
        ("seven=%00", "seven must be"),
        ("seats=7", "2 to 6 players"),
        ("rules=poker", "The presets are classic"),
        ("move_limit=99999999999999999999999", "10000"),
    ],
)
def test_a_refusal_names_its_cause(query, cause):
    assert cause in RulesForm(QueryDict(query)).errors.as_text()


def test_a_rule_set_is_named_after_the_nearest_preset():
    rules = PRESETS["race"].replace(skip_rank=11)
    assert rules_title(PRESETS["no-reset"]) == "No reset"
    assert rules_title(rules) == "Race with 1 change"
    assert changes(rules) == ["Cards that skip a player: jacks"]
