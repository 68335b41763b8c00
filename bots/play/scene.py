"""What the game's page shows. Cards come only from frames drawn through the person's eyes."""

from typing import Any

from bots.play import advice
from bots.play.forms import CHAIRS, reference
from bots.play.hand import Hand, Offer, after_choosing, candidates, offers_for
from bots.play.models import PERSON, Match
from games.engine import Game
from games.rulebook.addresses import rules_initial
from games.rulebook.frames import Viewer, frames, packed
from games.rulebook.words.cards import number, ordinal_place
from games.rulebook.words.moves import Narrator, move_name
from games.rulebook.words.powers import special_cards

MOST_FRAMES = 40  # once the person is out, the bots may go on for hundreds of moves


def scene(match: Match, hinted: bool) -> dict[str, Any]:
    game = match.game()
    yours = match.status == Match.Status.PERSON
    # As at a real table, remembering what the others picked up is the player's own job.
    viewer = Viewer(PERSON, remembers=False)
    series = frames(game, Narrator(match.names, PERSON), viewer, _since_last_turn(game))
    frame = series[-1]
    own = frame.seats[PERSON]
    context = {
        "match": match,
        "rules": game.rules,
        "frame": frame,
        "others": frame.seats[1:],
        "recent": series[1:] or series,
        "data": packed(series),
        "powers": list(special_cards(game.rules)),
        "marks": frame.marks,
        "yours": yours,
        "waiting": not yours and not match.over,
        "told": frame.told,
    }
    if game.choosing and yours:
        size = game.rules.table_cards
        return context | {
            "own": own,
            "candidates": candidates(own, game.rules),
            "told": f"Choose {number(size)} cards to lie face up, for the end of the game.",
        }
    if game.first is None and match.choices:
        own = after_choosing(own, match.choices[PERSON])
    moves = game.legal_moves() if yours else []
    hinted = hinted and bool(moves)
    offers = offers_for(moves, advice.hint(match, game) if hinted else {})
    context |= {"own": own, "hand": Hand(own, offers), "can_hint": len(moves) > 1}
    if hinted:
        context |= {"told": _advice(offers), "hinted": True}
    return context | (_ending(match, game) if match.over else {})


def _since_last_turn(game: Game) -> int:
    """How many moves came before the person's last."""
    own = [made for made, event in enumerate(game.history) if event.seat == PERSON]
    return max(own[-1] if own else 0, game.moves_made - MOST_FRAMES)


def _advice(offers: list[Offer]) -> str:
    best = next(offer for offer in offers if offer.best)
    return f"Hint: {move_name(best.move)}. Your chance of not losing: {best.percent}%."


def _ending(match: Match, game: Game) -> dict[str, Any]:
    opponents = match.opponents.select_related("version__bot")
    bots = [reference(each.version.bot) for each in opponents if each.version]
    return {
        "headline": _headline(match, game),
        "slips": advice.review(match, game),
        "again": rules_initial(game.rules) | dict(zip(CHAIRS, bots, strict=False)),
    }


def _headline(match: Match, game: Game) -> str:
    places = game.places or []
    place = places[PERSON]
    if match.loss is None:
        return "Game called off"
    if game.forfeited_by == PERSON:
        return "You gave up"
    if game.forfeited_by is None and places.count(place) > 1:
        return f"Tied for {ordinal_place(place)}"
    if place == 1:
        return "You win!"
    if place == max(places):
        return "You lose"
    return f"You came {ordinal_place(place)}"
