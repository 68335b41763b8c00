"""The rules of one rule set, for a reader aged eight or over.

Every sentence that depends on an option is chosen from the value that the engine plays.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine import JOKER, Rules
from games.rulebook.words.cards import number, rank_name, rank_plural, some
from games.rulebook.words.point import Point
from games.rulebook.words.powers import special_cards, wild_names
from games.wording import listed


@dataclass(frozen=True)
class Guide:
    aim: str
    setup: list[Point]
    turn: list[Point]
    special_cards: list[Point]
    ending: list[Point]
    disputes: list[Point]
    tips: list[Point]


def guide(rules: Rules, players: int) -> Guide:
    return Guide(
        aim=_aim(rules),
        setup=list(_setup(rules, players)),
        turn=list(_turn()),
        special_cards=list(special_cards(rules)),
        ending=list(_ending(rules)),
        disputes=list(_disputes(rules)),
        tips=list(_tips(rules)),
    )


def _aim(rules: Rules) -> str:
    if rules.ending == "first_out":
        return "Get rid of all your cards. The first player to do it wins."
    return "Get rid of all your cards. The last player still holding any loses."


def _setup(rules: Rules, players: int) -> Iterator[Point]:
    row = number(rules.table_cards)
    yield Point(_shuffle(rules, players))
    if rules.setup == "swap":
        yield Point(
            f"Deal everyone {row} cards face down, {row} face up on top of them, and three for "
            "their hand. Nobody looks at the face-down cards."
        )
        choice = "Swap any cards you like between your hand and your face-up cards."
    else:
        yield Point(
            f"Deal everyone {row} cards face down, and {number(rules.table_cards + 3)} more for "
            "their hand. Nobody looks at the face-down cards."
        )
        choice = f"Choose {row} cards from your hand, and lay them face up on your face-down cards."
    removed = "A ten or a joker" if rules.jokers else "A ten"
    yield Point(
        "Turn one card over to start the pile. The rest, face down, are the stock.",
        ruling=f"{removed} turned up here is put aside, and the pile starts empty. Any other "
        "card counts as the top of the pile, but gives nobody an extra turn or a missed one.",
    )
    yield Point(choice, ruling="Everyone chooses at the same time.")
    yield _starter(rules)


def _shuffle(rules: Rules, players: int) -> str:
    decks = rules.decks_for(players)
    jokers = rules.jokers * decks
    extra = some(JOKER, jokers) if jokers else "no jokers"
    pack = "one deck" if decks == 1 else f"{number(decks)} decks together"
    return f"For {number(players)} players, shuffle {pack}, with {extra}."


def _starter(rules: Rules) -> Point:
    tie = "the player dealt to first starts. They may play any card that fits."
    if rules.starter == "lowest_black":
        return Point(
            "Whoever has the lowest club or spade starts. Play goes to the left.",
            ruling="Only hands count, after choosing. Three is lowest, and two comes after ace. "
            f"In a tie, or if nobody has a black card, {tie}",
        )
    if rules.starter == "lowest_face_up":
        joker = ", a joker 15" if rules.jokers else ""
        return Point(
            "Whoever's face-up cards add up to the least starts. Play goes to the left.",
            ruling=f"A jack counts 11, a queen 12, a king 13, an ace 14{joker}. In a tie, {tie}",
        )
    return Point("Draw lots to see who starts, or let the youngest. Play goes to the left.")


def _turn() -> Iterator[Point]:
    yield Point(
        "Put down one card, or several of the same number. It must match or beat the top of the "
        "pile, unless a special card says otherwise. Aces are high, and suits do not matter. "
        "Anything goes on an empty pile.",
        title="Play.",
    )
    yield Point("Take cards from the stock until you hold three, while it lasts.", title="Draw.")
    yield Point(
        "If you cannot play, the whole pile goes into your hand. The next player starts a new one.",
        title="Or pick up.",
    )


def _ending(rules: Rules) -> Iterator[Point]:
    how = "one at a time" if rules.face_up_singly else "several at once if they match"
    stuck = "pick up the pile and leave them where they are"
    if rules.pickup_takes_face_up:
        stuck = "pick up the pile and one face-up card of your choice"
    yield Point(f"When your hand is empty, play your face-up cards, {how}. If none fits, {stuck}.")
    yield Point(
        "When those are gone too, flip one face-down card each turn. If it fits, it is played. "
        "If not, pick it up with the pile.",
        ruling=f"A flipped {listed(wild_names(rules), 'or')} always fits.",
    )
    yield Point("After picking up, you must empty your hand before using your table cards again.")
    if rules.ending == "first_out":
        yield Point(
            "The first player with no cards wins, and the round stops. The champion is the first "
            "to win an agreed number of rounds.",
            ruling="The others are placed by who has the fewest cards.",
        )
    else:
        yield Point(
            "With no cards left, you are out. The first out wins, and the rest play on to find "
            "the loser. The champion has the fewest losses after an agreed number of rounds."
        )


def _disputes(rules: Rules) -> Iterator[Point]:
    between = "They must lie right on top of each other"
    if rules.invisible_rank:
        between += f", so {some(rules.invisible_rank)} in between breaks the run"
    yield Point(
        "Yes. Whoever adds the fourth card burns the pile and goes again.",
        title="Does four of a kind count across turns?",
        ruling=f"{between}. The card that started the pile counts too.",
    )
    yield Point("No, never, not even your own.", title="May I peek at a face-down card?")
    if rules.ending == "first_out":
        out = "Yes. You have no cards left, so you win."
    else:
        out = "Yes. You are out, and the next player starts a new pile."
    yield Point(out, title="Can I go out on a burn?")
    if rules.voluntary_pickup:
        follow = " or following a two" if rules.two_needs_follow else ""
        may = f"Yes, whenever there is a pile, unless you are flipping face-down cards{follow}."
    else:
        may = "No. If you can play, you must."
    yield Point(may, title="May I pick up when I could play?")
    yield Point(
        "No. Finish your hand first, and use a table card on a later move.",
        title="May I play my last hand card with a matching face-up card?",
    )
    yield Point(
        "",
        title="What if the round never ends?",
        ruling=f"Stop after {rules.move_limit:,} move{'s' if rules.move_limit > 1 else ''}. "
        "Whoever still has cards is placed by who has the fewest.",
    )


def _tips(rules: Rules) -> Iterator[Point]:
    yield Point("Put your best cards face up. You will need them at the end.")
    yield Point("Play low cards early. Save twos and tens for a pile you cannot beat.")
    yield Point("Remember what the next player picks up, and play what they cannot beat.")
    if rules.two_needs_follow:
        yield Point("Keep a low card to follow each two, and never leave a two till last.")
    elif rules.seven != "plain":
        yield Point("A seven traps a player who has only high cards.")
    elif rules.skip_rank:
        yield Point(f"Use {rank_plural(rules.skip_rank)} to skip someone who is nearly out.")
    elif rules.invisible_rank:
        yield Point(f"Keep one {rank_name(rules.invisible_rank)} to pass a high card along.")
    else:
        yield Point("When the next player is flipping, leave a high card on the pile.")
