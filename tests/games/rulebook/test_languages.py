from random import Random

import pytest
from django.template import Context, Template
from django.utils.translation import override

from games.common.log import worded
from games.engine import PRESETS, Rules, arrange
from games.groups.services import create_group
from games.rulebook.forms import RulesForm
from games.rulebook.house_rules import set_house_rules
from games.rulebook.words.guide import guide
from games.rulebook.words.moves import Narrator
from games.rulebook.words.options import changes, rules_title
from tests.support.engine import random_table


@pytest.mark.parametrize(
    ("language", "card", "words"),
    [
        ("de", "J", ["Du legst einen Buben.", "Ann legt einen Buben."]),
        ("de", "A", ["Du legst ein Ass.", "Ann legt ein Ass."]),
        ("es", "Q", ["Juegas una reina.", "Ann juega una reina."]),
        ("fr", "QQ", ["Vous posez deux dames.", "Ann pose deux dames."]),
        ("en-gb", "J", ["You play a jack.", "Ann plays a jack."]),
    ],
)
def test_a_move_agrees_with_its_player_and_its_cards(language, card, words):
    game = arrange(Rules(), hands=[f"{card}3", "4K"])
    before = game.view(0)
    game.apply(card)
    with override(language):
        told = [Narrator(["Ann", "Bo"], you).move(game.history[-1], before, game) for you in (0, 1)]
    assert told == words


def test_a_drawn_card_and_a_title_are_never_those_of_the_last_reader():
    drawn = Template("{% load rulebook %}{% card 'JH' %}")
    for language, letter, name, title in [
        ("de", "B", "Herz-Bube", "Klassisch"),
        ("fr", "V", "valet de cœur", "Classique"),
        ("en-gb", "J", "jack of hearts", "Classic"),
    ]:
        with override(language):
            assert f'aria-label="{name}" data-letter="{letter}"' in drawn.render(Context())
            assert rules_title(Rules()) == title


def test_german_nouns_keep_their_capitals():
    with override("de"):
        assert changes(Rules(powers={"9": "burn"}, starter="lowest_hand")) == [
            "Neunen verbrennen den Stapel",
            "Wer beginnt: niedrigste Handkarte",
        ]


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_any_rule_set_has_a_guide_with_no_english_and_no_gap(language):
    def texts(seed):
        _aim, *parts = vars(guide(*random_table(Random(seed)))).values()
        return {text for part in parts for p in part for text in (p.title, p.text, p.ruling)} - {""}

    for seed in range(60):
        english = texts(seed)
        with override(language):
            for text in texts(seed):
                assert text not in english
                assert (text[0].islower(), text[-1] in ".?", "%" in text) == (False, True, False)


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"decks": "1", "seats": "6"}, "reicht nicht für 6 Spieler"),
        ({"move_limit": "0"}, "„Höchstzahl der Züge“ muss eine ganze Zahl von 1 bis 10.000 sein."),
        ({"hand_size": "4", "jokers": "3"}, "jokers=3"),
        ({"rules": "poker"}, "die Palace nicht kennt"),
        ({"card_8": "follow"}, "die Palace nicht kennt"),
    ],
)
def test_the_engines_refusal_is_worded_for_its_reader(sent, cause):
    with override("de"):
        assert cause in RulesForm(sent).non_field_errors()[0]


@pytest.mark.django_db
def test_a_change_made_in_german_is_logged_for_any_reader():
    group = create_group("Campers", ["Ann", "Bo"], "UTC")
    with override("de"):
        set_house_rules(group, PRESETS["race"].to_dict())
    change = group.changes.first()
    assert change.text == "Changed the house rules."
    with override("fr"):
        assert worded(change) == "Règles maison modifiées."
