"""The rules of one rule set, for a reader aged eight or over.

Every sentence that depends on an option is chosen from the value that the engine plays.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine import Rules
from games.rulebook.words.cards import number, rank_plural, some, some_as_object
from games.rulebook.words.point import Point, sentences
from games.rulebook.words.powers import naming, ranks_where, special_cards
from games.words import figure, listed, ngettext, pgettext
from games.words import gettext as _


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
        return _("Get rid of all your cards. The first player to do it wins.")
    return _("Get rid of all your cards. The last player still holding any loses.")


def _setup(rules: Rules, players: int) -> Iterator[Point]:
    row, hand = number(rules.table_cards), rules.hand_size
    yield Point(_shuffle(rules, players))
    if rules.setup == "swap":
        # Translators: the numbers are words, from three up.
        deal = _(
            "Deal everyone %(row)s cards face down, %(row)s face up on top of them, and %(hand)s "
            "for their hand. Nobody looks at the face-down cards."
        )
        choice = _("Swap any cards you like between your hand and your face-up cards.")
    else:
        hand += rules.table_cards
        deal = _(
            "Deal everyone %(row)s cards face down, and %(hand)s more for their hand. "
            "Nobody looks at the face-down cards."
        )
        choice = _(
            "Choose %(row)s cards from your hand, and lay them face up on your face-down cards."
        ) % {"row": row}
    yield Point(deal % {"row": row, "hand": number(hand)})
    yield _start_card(rules)
    yield Point(choice, ruling=_("Everyone chooses at the same time."))
    yield _starter(rules)


def _start_card(rules: Rules) -> Point:
    if not rules.start_card:
        return Point(_("The rest, face down, are the stock. The pile starts empty."))
    # Translators: "a ten or a joker", as a subject.
    burner = _("If it is %(cards)s, put it aside: the pile starts empty.")
    return Point(
        _("Turn one card over to start the pile. The rest, face down, are the stock."),
        ruling=sentences(
            _("It counts as the top of the pile, but does not change whose turn it is."),
            naming(burner, ranks_where(rules, power="burn"), some),
        ),
    )


def _shuffle(rules: Rules, players: int) -> str:
    decks = rules.decks_for(players)
    jokers = rules.jokers * decks
    if decks == 1 and jokers:
        told = ngettext(
            "For %(players)s players, shuffle one deck, with a joker.",
            "For %(players)s players, shuffle one deck, with %(jokers)s jokers.",
            jokers,
        )
    elif decks == 1:
        told = _("For %(players)s players, shuffle one deck, with no jokers.")
    elif jokers:
        told = _("For %(players)s players, shuffle two decks together, with %(jokers)s jokers.")
    else:
        told = _("For %(players)s players, shuffle two decks together, with no jokers.")
    return told % {"players": number(players), "jokers": number(jokers)}


def _starter(rules: Rules) -> Point:
    tie = _("In a tie, the player dealt to first starts.")
    if rules.starter == "lowest_black":
        who = _("Whoever has the lowest club or spade starts.")
        counting = [
            _("Face-up cards do not count."),
            _("Three is lowest, and two comes after ace."),
        ]
        tie = _("In a tie, or if nobody has a black card, the player dealt to first starts.")
    elif rules.starter == "lowest_face_up":
        who = _("Whoever's face-up cards add up to the least starts.")
        if rules.jokers:
            counting = [_("A jack counts 11, a queen 12, a king 13, an ace 14, a joker 15.")]
        else:
            counting = [_("A jack counts 11, a queen 12, a king 13, an ace 14.")]
    elif rules.starter == "lowest_hand":
        who = _("Whoever holds the lowest card, of any suit, starts.")
        special = set(ranks_where(rules)) - set(ranks_where(rules, goes_on="in_order"))
        # Translators: "a two or a ten", as a subject.
        uncounted = naming(_("%(cards)s does not count."), special, some)
        counting = [_("Face-up cards do not count."), uncounted]
    else:
        who = _("Draw lots to see who starts, or let the youngest.")
        return Point(sentences(who, _("Play goes to the left.")))
    return Point(
        sentences(who, _("Play goes to the left.")),
        ruling=sentences(*counting, tie, _("They may play any card that fits.")),
    )


def _turn(rules: Rules) -> Iterator[Point]:
    yield Point(
        _(
            "Put down one card, or several of the same number. It must match or beat the top of "
            "the pile, unless a special card says otherwise. Aces are high, and suits do not "
            "matter. Anything goes on an empty pile."
        ),
        title=pgettext("step of a turn", "Play."),
    )
    yield Point(
        _("Take cards from the stock until you hold %(hand)s, while it lasts.")
        % {"hand": number(rules.hand_size)},
        title=pgettext("step of a turn", "Draw."),
    )
    if rules.chance != "off":
        yield _chance(rules)
    if rules.chance == "forced":
        stuck = _("If you cannot play and the stock is gone, the whole pile goes into your hand.")
    else:
        stuck = _("If you cannot play, the whole pile goes into your hand.")
    yield Point(
        sentences(stuck, _("The next player starts a new one.")),
        title=pgettext("step of a turn", "Or pick up."),
    )


def _chance(rules: Rules) -> Point:
    when = {
        "when_blocked": _("If you cannot play, you may turn up the top card of the stock."),
        "forced": _("If you cannot play, you must turn up the top card of the stock."),
        "any_turn": _("Instead of playing, you may always turn up the top card of the stock."),
    }[rules.chance]
    then = _("If it fits, it is played, with its power. If not, pick it up with the pile.")
    return Point(
        sentences(when, then),
        title=pgettext("step of a turn", "Or take a chance."),
        ruling=_("A two cannot be followed by a chance.") if _twos_need_following(rules) else "",
    )


def _twos_need_following(rules: Rules) -> bool:
    return bool(ranks_where(rules, needs_follow=True))


def _ending(rules: Rules) -> Iterator[Point]:
    if rules.face_up_singly:
        how = _("When your hand is empty, play your face-up cards, one at a time.")
    else:
        how = _("When your hand is empty, play your face-up cards, several at once if they match.")
    if rules.pickup_takes_face_up:
        stuck = _("If none fits, pick up the pile and one face-up card of your choice.")
    else:
        stuck = _("If none fits, pick up the pile and leave them where they are.")
    yield Point(sentences(how, stuck))
    # Translators: "a two or a ten", as a direct object.
    wild = _("If you flip %(cards)s, it always fits.")
    yield Point(
        _(
            "When those are gone too, flip one face-down card each turn. If it fits, it is played. "
            "If not, pick it up with the pile."
        ),
        ruling=naming(wild, ranks_where(rules, goes_on="on_anything"), some_as_object),
    )
    yield Point(
        _("After picking up, you must empty your hand before using your table cards again.")
    )
    if rules.ending == "first_out":
        yield Point(
            _(
                "The first player with no cards wins, and the round stops. The champion is the "
                "first to win an agreed number of rounds."
            ),
            ruling=_("The others are placed by who has the fewest cards."),
        )
    else:
        yield Point(
            _(
                "With no cards left, you are out. The first out wins, and the rest play on to find "
                "the loser. The champion has the fewest losses after an agreed number of rounds."
            )
        )


def _four_of_a_kind(rules: Rules) -> Point:
    if rules.four_of_a_kind == "off":
        question = _("Does four of a kind burn the pile?")
        return Point(_("No. Four equal cards do nothing."), title=question)
    if rules.four_of_a_kind == "through_invisible":
        # Translators: "a three", as a subject.
        between = _("%(cards)s in between does not break the run.")
    else:
        between = _(
            "They must lie right on top of each other, so %(cards)s in between breaks the run."
        )
    return Point(
        _("Yes. Whoever adds the fourth card burns the pile and goes again."),
        title=_("Does four of a kind count across turns?"),
        ruling=sentences(
            naming(between, ranks_where(rules, power="invisible"), some)
            or _("They must lie right on top of each other."),
            _("The card that started the pile counts too.") if rules.start_card else "",
        ),
    )


def _disputes(rules: Rules) -> Iterator[Point]:
    yield _four_of_a_kind(rules)
    yield Point(_("No, never, not even your own."), title=_("May I peek at a face-down card?"))
    if rules.ending == "first_out":
        out = _("Yes. You have no cards left, so you win.")
    else:
        out = _("Yes. You are out, and the next player starts a new pile.")
    yield Point(out, title=_("Can I go out on a burn?"))
    yield Point(_picking_up_by_choice(rules), title=_("May I pick up when I could play?"))
    yield Point(
        _("No. Finish your hand first, and use a table card on a later move."),
        title=_("May I play my last hand card with a matching face-up card?"),
    )
    stop = ngettext("Stop after %(count)s move.", "Stop after %(count)s moves.", rules.move_limit)
    yield Point(
        "",
        title=_("What if the round never ends?"),
        ruling=sentences(
            stop % {"count": figure(rules.move_limit)},
            _("Whoever still has cards is placed by who has the fewest."),
        ),
    )


def _picking_up_by_choice(rules: Rules) -> str:
    if rules.voluntary_pickup and _twos_need_following(rules):
        return _(
            "Yes, whenever there is a pile, unless you are flipping face-down cards or following "
            "a two."
        )
    if rules.voluntary_pickup:
        return _("Yes, whenever there is a pile, unless you are flipping face-down cards.")
    if rules.chance == "any_turn":
        return _("No. If you can play, you must play or take a chance.")
    return _("No. If you can play, you must.")


def _tips(rules: Rules) -> Iterator[Point]:
    yield Point(_("Put your best cards face up. You will need them at the end."))
    wild = listed(map(rank_plural, ranks_where(rules, goes_on="on_anything")[:4]))
    # Translators: "twos and tens", with no article.
    save = _("Save %(ranks)s for a pile you cannot beat.") % {"ranks": wild} if wild else ""
    yield Point(sentences(_("Play low cards early."), save))
    yield Point(_("Remember what the next player picks up, and play what they cannot beat."))
    yield Point(_last_tip(rules))


def _last_tip(rules: Rules) -> str:
    if _twos_need_following(rules):
        return _("Keep a low card to follow each two, and never leave a two till last.")
    if low := ranks_where(rules, power="lower") + ranks_where(rules, switches_low=True):
        # Translators: "a seven", as a subject.
        return naming(_("%(cards)s traps a player who has only high cards."), [min(low)], some)
    if skips := ranks_where(rules, power="skip"):
        # Translators: "eights", with no article.
        return naming(_("Use %(cards)s to skip someone who is nearly out."), skips[:1], rank_plural)
    if invisible := ranks_where(rules, power="invisible"):
        # Translators: "a three", as a direct object.
        return naming(_("Keep %(cards)s to pass a high card along."), invisible[:1], some_as_object)
    return _("When the next player is flipping, leave a high card on the pile.")
