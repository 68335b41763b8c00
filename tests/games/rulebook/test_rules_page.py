from random import Random

import pytest

from games.engine import FIELD_VALUES, PRESETS, Rules
from games.rulebook.editor import EFFECTS
from games.rulebook.words.guide import guide
from games.rulebook.words.kinds import summary
from games.rulebook.words.powers import special_cards
from tests.support.engine import random_table

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("field", FIELD_VALUES)
def test_every_option_changes_the_words(field):
    others = [value for value in FIELD_VALUES[field] if value != getattr(Rules(), field)]
    changed = Rules().replace(**{field: 9 if field.endswith("_rank") else others[-1]})
    assert any(guide(changed, players) != guide(Rules(), players) for players in (2, 5))


def test_no_two_effects_read_alike():
    entries = [text for text in EFFECTS if text not in ("follow", "reversal")]
    sheets = {tuple(special_cards(Rules(powers={"9": text}))) for text in entries}
    assert len(sheets) == len(entries)
    assert len(set(map(summary, EFFECTS.values()))) == len(EFFECTS)


def test_any_rule_set_has_a_guide_in_whole_sentences():
    for seed in range(200):
        sections = vars(guide(*random_table(Random(seed))))
        points = [point for part in sections.values() if isinstance(part, list) for point in part]
        for text in filter(None, (text for p in points for text in (p.text, p.ruling))):
            assert (text[0].isupper(), text[-1], "  " in text, " ." in text) == (1, ".", 0, 0)


def test_the_sent_form_leads_to_a_short_address(client):
    sent = {"rules": "race", "drawn_from": "rules=classic", "card_11": "reverse", "jokers": "0"}
    assert client.get("/rules/", sent).url == "/rules/?rules=race&powers.J=reverse&seats=2"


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
        ("rules=glass-eights", "on anything, unless play must go lower", "breaks the run"),
        ("rules=swedish", "If you cannot play, you may turn up", "Turn one card over"),
        ("powers.T=plain&powers.5=burn", "Five burns the pile.", "a ten"),
        ("powers.J=reverse&powers.Q=reverse", "Jacks and queens change direction.", "skips"),
        ("hand_size=5&four_of_a_kind=off", "until you hold five", "fourth card"),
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
