import pytest

from games.engine import FIELD_VALUES, PRESETS, Rules
from games.rulebook.words.guide import guide

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("field", FIELD_VALUES)
def test_every_option_changes_the_words(field):
    others = [value for value in FIELD_VALUES[field] if value != getattr(Rules(), field)]
    changed = Rules().replace(**{field: 9 if field.endswith("_rank") else others[-1]})
    assert any(guide(changed, players) != guide(Rules(), players) for players in (2, 5))


@pytest.mark.parametrize(
    ("query", "said", "unsaid"),
    [
        ("", "For two players, shuffle one deck, with no jokers.", "invisible"),
        ("rules=jokers&seats=5", "shuffle two decks together, with four jokers.", "no jokers"),
        ("rules=race&seats=3", "shuffle two decks", "last player still holding"),
        ("rules=race", "one at a time", "Swap any cards"),
        ("rules=large-group", "four cards face down", "three cards face down"),
        ("rules=backpacker&skip_rank=11", "Jack skips a player.", "Eight skips"),
        ("rules=no-reset", "Two needs a follower.", "Two starts again"),
    ],
)
def test_the_page_explains_the_rule_set_in_its_address(client, query, said, unsaid):
    explained = client.get(f"/rules/?{query}").text.partition("<article")[2]
    assert said in explained
    assert unsaid not in explained


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_settles_disputes_marks_rulings_and_credits_the_guides(client, preset):
    page = client.get("/rules/", {"rules": preset}).text
    for words in ("across turns", "peek", "go out on a burn", "Our ruling", "Jaques", "Playmore"):
        assert words in page
    assert f'href="/play/?rules={preset}"' in page


def test_rules_that_cannot_be_dealt_show_the_engines_reason_and_no_guide(client):
    response = client.get("/rules/?decks=1&seats=6")
    assert response.status_code == 400
    assert "Too few cards" in response.text
    assert "Set up for" not in response.text
