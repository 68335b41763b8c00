"""The rules of one rule set, for a reader aged eight or over.

Every sentence that depends on an option is chosen from the value that the engine plays.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine import JOKER, Rules
from games.rulebook.words.cards import number, rank_name, rank_plural, some
from games.rulebook.words.point import Point
from games.rulebook.words.powers import named, ranks_where, special_cards, wild_names
from games.words import any_of, listed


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
        turn=list(_turn(rules)),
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
    row, hand = number(rules.table_cards), number(rules.hand_size)
    yield Point(_shuffle(rules, players))
    if rules.setup == "swap":
        yield Point(
            f"Deal everyone {row} cards face down, {row} face up on top of them, and {hand} for "
            "their hand. Nobody looks at the face-down cards."
        )
        choice = "Swap any cards you like between your hand and your face-up cards."
    else:
        yield Point(
            f"Deal everyone {row} cards face down, and "
            f"{number(rules.table_cards + rules.hand_size)} more for their hand. "
            "Nobody looks at the face-down cards."
        )
        choice = f"Choose {row} cards from your hand, and lay them face up on your face-down cards."
    yield _start_card(rules)
    yield Point(choice, ruling="Everyone chooses at the same time.")
    yield _starter(rules)


def _start_card(rules: Rules) -> Point:
    if not rules.start_card:
        return Point("The rest, face down, are the stock. The pile starts empty.")
    ruling = "It counts as the top of the pile, but does not change whose turn it is."
    if burners := named(ranks_where(rules, power="burn")):
        ruling = f"{ruling} If it is {burners}, put it aside: the pile starts empty."
    return Point(
        "Turn one card over to start the pile. The rest, face down, are the stock.", ruling=ruling
    )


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
            ruling="Face-up cards do not count. Three is lowest, and two comes after ace. "
            f"In a tie, or if nobody has a black card, {tie}",
        )
    if rules.starter == "lowest_face_up":
        joker = ", a joker 15" if rules.jokers else ""
        return Point(
            "Whoever's face-up cards add up to the least starts. Play goes to the left.",
            ruling=f"A jack counts 11, a queen 12, a king 13, an ace 14{joker}. In a tie, {tie}",
        )
    if rules.starter == "lowest_hand":
        special = named(set(ranks_where(rules)) - set(ranks_where(rules, goes_on="in_order")))
        uncounted = f"{special.capitalize()} does not count. " if special else ""
        return Point(
            "Whoever holds the lowest card, of any suit, starts. Play goes to the left.",
            ruling=f"Face-up cards do not count. {uncounted}In a tie, {tie}",
        )
    return Point("Draw lots to see who starts, or let the youngest. Play goes to the left.")


def _turn(rules: Rules) -> Iterator[Point]:
    yield Point(
        "Put down one card, or several of the same number. It must match or beat the top of the "
        "pile, unless a special card says otherwise. Aces are high, and suits do not matter. "
        "Anything goes on an empty pile.",
        title="Play.",
    )
    yield Point(
        f"Take cards from the stock until you hold {number(rules.hand_size)}, while it lasts.",
        title="Draw.",
    )
    if rules.chance != "off":
        yield _chance(rules)
    when = "cannot play and the stock is gone" if rules.chance == "forced" else "cannot play"
    yield Point(
        f"If you {when}, the whole pile goes into your hand. The next player starts a new one.",
        title="Or pick up.",
    )


def _chance(rules: Rules) -> Point:
    when = {
        "when_blocked": "If you cannot play, you may",
        "forced": "If you cannot play, you must",
        "any_turn": "Instead of playing, you may always",
    }[rules.chance]
    return Point(
        f"{when} turn up the top card of the stock. If it fits, it is played, with its power. "
        "If not, pick it up with the pile.",
        title="Or take a chance.",
        ruling="A two cannot be followed by a chance." if _twos_need_following(rules) else "",
    )


def _twos_need_following(rules: Rules) -> bool:
    return bool(ranks_where(rules, needs_follow=True))


def _ending(rules: Rules) -> Iterator[Point]:
    how = "one at a time" if rules.face_up_singly else "several at once if they match"
    stuck = "pick up the pile and leave them where they are"
    if rules.pickup_takes_face_up:
        stuck = "pick up the pile and one face-up card of your choice"
    yield Point(f"When your hand is empty, play your face-up cards, {how}. If none fits, {stuck}.")
    wild = any_of(wild_names(rules)) if wild_names(rules) else ""
    yield Point(
        "When those are gone too, flip one face-down card each turn. If it fits, it is played. "
        "If not, pick it up with the pile.",
        ruling=f"A flipped {wild} always fits." if wild else "",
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


def _four_of_a_kind(rules: Rules) -> Point:
    if rules.four_of_a_kind == "off":
        return Point("No. Four equal cards do nothing.", title="Does four of a kind burn the pile?")
    between = "They must lie right on top of each other"
    if invisible := named(ranks_where(rules, power="invisible")):
        between += f", so {invisible} in between breaks the run"
        if rules.four_of_a_kind == "through_invisible":
            between = f"{invisible.capitalize()} in between does not break the run"
    return Point(
        "Yes. Whoever adds the fourth card burns the pile and goes again.",
        title="Does four of a kind count across turns?",
        ruling=f"{between}." + " The card that started the pile counts too." * rules.start_card,
    )


def _disputes(rules: Rules) -> Iterator[Point]:
    yield _four_of_a_kind(rules)
    yield Point("No, never, not even your own.", title="May I peek at a face-down card?")
    if rules.ending == "first_out":
        out = "Yes. You have no cards left, so you win."
    else:
        out = "Yes. You are out, and the next player starts a new pile."
    yield Point(out, title="Can I go out on a burn?")
    if rules.voluntary_pickup:
        follow = " or following a two" if _twos_need_following(rules) else ""
        may = f"Yes, whenever there is a pile, unless you are flipping face-down cards{follow}."
    elif rules.chance == "any_turn":
        may = "No. If you can play, you must play or take a chance."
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
    wild = [rank_plural(rank) for rank in ranks_where(rules, goes_on="on_anything")[:4]]
    save = f" Save {listed(wild)} for a pile you cannot beat." if wild else ""
    yield Point(f"Play low cards early.{save}")
    yield Point("Remember what the next player picks up, and play what they cannot beat.")
    if _twos_need_following(rules):
        yield Point("Keep a low card to follow each two, and never leave a two till last.")
    elif low := ranks_where(rules, power="lower") + ranks_where(rules, switches_low=True):
        yield Point(f"{some(min(low)).capitalize()} traps a player who has only high cards.")
    elif skips := ranks_where(rules, power="skip"):
        yield Point(f"Use {rank_plural(skips[0])} to skip someone who is nearly out.")
    elif invisible := ranks_where(rules, power="invisible"):
        yield Point(f"Keep one {rank_name(invisible[0])} to pass a high card along.")
    else:
        yield Point("When the next player is flipping, leave a high card on the pile.")
