import pytest

from games.engine import PRESETS, Rules, arrange
from games.rulebook.words.moves import Narrator, demand

NAMES = ["Ann", "Bo", "Cy"]


def tell(preset, move, you=0, **position):
    game = arrange(
        PRESETS.get(preset) or Rules().with_settings([preset]),
        **{"hands": ["", "4K", "5K"]} | position,
    )
    before = game.view(0)
    game.apply(move)
    return Narrator(NAMES, you).move(game.history[-1], before, game)


def holding(cards):
    return {"hands": [cards, "4K", "5K"]}


@pytest.mark.parametrize(
    ("preset", "position", "move", "words"),
    [
        ("classic", holding("66A"), "66", "You play two sixes."),
        (
            "classic",
            holding("8A") | {"pile": "888"},
            "8",
            "You play an eight. Four eights: the pile burns, go again.",
        ),
        ("classic", holding("T"), "T", "You play a ten. The pile burns. You are out!"),
        ("classic", holding("3") | {"pile": "9Q"}, "pickup", "You pick up 2 cards."),
        (
            "classic",
            {"face_down": ["5", "", ""], "pile": "Q"},
            "flip",
            "You flip a five. It does not fit: you pick up 2 cards.",
        ),
        (
            "race",
            {"face_up": ["35", "", ""], "pile": "Q"},
            "pickup 5",
            "You pick up 2 cards, with a five from the table.",
        ),
        ("jokers", holding("*3"), "*", "You play a joker. The pile leaves the game."),
        ("no-reset", holding("23"), "2", "You play a two. Another card must follow."),
        (
            "no-reset",
            holding("2") | {"pile": "9"},
            "2",
            "You play a two. Nothing is left to follow it: you pick up 2 cards.",
        ),
        ("seven-reversal", holding("73"), "7", "You play a seven. Play turns low."),
        ("backpacker", holding("39"), "3", "You play a three. It is invisible."),
        ("backpacker", holding("89"), "8", "You play an eight. Bo misses a turn."),
        ("backpacker", holding("889"), "88", "You play two eights. That skips Bo and Cy."),
        ("backpacker", holding("8889"), "888", "You play three eights. That skips Bo, Cy and you."),
        (
            "backpacker",
            {"hands": ["8889", "4K", ""]},
            "888",
            "You play three eights. That skips Bo, you and Bo again.",
        ),
        ("powers.J=reverse", holding("J3"), "J", "You play a jack. Play turns anticlockwise."),
        (
            "powers.J=skip reverse",
            holding("J3"),
            "J",
            "You play a jack. Play turns anticlockwise. Cy misses a turn.",
        ),
        ("powers.2=reset again", holding("23"), "2", "You play a two. You go again."),
        ("powers.5=burn", holding("53"), "5", "You play a five. The pile burns, go again."),
        ("powers.T=plain", holding("T3"), "T", "You play a ten."),
        (
            "swedish",
            holding("3") | {"pile": "K", "stock": "T"},
            "chance",
            "You take a chance on the stock: a ten. The pile burns, go again.",
        ),
        (
            "swedish",
            holding("3") | {"pile": "K", "stock": "6"},
            "chance",
            "You take a chance on the stock: a six. It does not fit: you pick up 2 cards.",
        ),
    ],
)
def test_a_move_is_told_with_what_it_did(preset, position, move, words):
    assert tell(preset, move, **position) == words


def test_somebody_elses_move_is_told_by_name():
    told = tell("classic", "T", you=None, **holding("T3"))
    assert told == "Ann plays a ten. The pile burns, Ann goes again."


@pytest.mark.parametrize(
    ("pile", "words"),
    [
        ("", "any card"),
        ("K2", "any card"),
        ("9", "9 or higher"),
        ("K33", "king or higher"),
        ("A", "ace"),
        ("73", "7 or lower"),
    ],
)
def test_the_pile_says_what_it_needs(pile, words):
    assert demand(arrange(PRESETS["backpacker"], hands=["4", "5"], pile=pile).view(0)) == words


def test_the_result_names_the_loser_or_in_a_race_the_winner():
    for preset, words in (("classic", "Bo loses."), ("race", "You win.")):
        game = arrange(PRESETS[preset], hands=["4", "5"])
        game.apply("4")
        assert Narrator(NAMES, you=0).result(game) == words
