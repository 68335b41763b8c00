"""What a room's page shows. Cards come only from frames drawn through one member's eyes."""

import time
from collections.abc import Sequence
from typing import Any

from django.utils.translation import get_language, ngettext, pgettext
from django.utils.translation import gettext as _

from bots.rooms import rotation
from bots.rooms.advice import analysis
from bots.rooms.faces import dress, seat_faces
from bots.rooms.fates import fate_in_words
from bots.rooms.models import Member, StoredGame
from bots.rooms.page.hand import Hand, Offer, after_choosing, candidates, offers_for
from bots.rooms.page.result import ending
from bots.rooms.services import referee, scoring
from bots.rooms.state import RoomState
from games.engine import MAX_SEATS, Game
from games.rulebook.frames import ONLOOKER, Frame, Viewer, frames, packed
from games.rulebook.words.cards import number
from games.rulebook.words.moves import Narrator, move_name

MOST_FRAMES = 40  # once a person is out, the bots may go on for hundreds of moves
ONLOOKERS_FRAMES = 12
REACTIONS = tuple(Member.Reaction)
WORKERS_LOOKED_FOR = 5  # seconds between looks at whether any is running
# A template takes far longer over a name that is missing.
ABSENT = dict.fromkeys(["can_hint", "candidates", "hand", "hinted", "live", "next_game"], False)


def stamp(state: RoomState) -> str:
    """Changes whenever the page would: with the room, and with what time alone brings about."""
    facts = [state.room.revision]
    if state.room.shared:
        facts += [*(person.away for person in state.people), len(state.overdue())]
        facts.append(state.host_is_missing())
    if state.room.for_group and not state.in_play:
        facts.append(state.group.revision if state.group else 0)  # it decides the next game
    if state.stored and state.stored.status == StoredGame.Status.WORKER:
        facts.append(int(time.time()) // WORKERS_LOOKED_FOR)
    return "-".join(str(int(fact)) for fact in facts)


def seen_by(state: RoomState, names: Sequence[str], seat: int | None, since: int) -> list[Frame]:
    """As at a real table, remembering what the others picked up is the player's own job."""
    viewer = Viewer(ONLOOKER if seat is None else seat, remembers=False)
    return frames(state.game, Narrator(names, seat), viewer, since)


def page_context(state: RoomState, me: Member, hinted: bool = False) -> dict[str, Any]:
    room, stored = state.room, state.stored
    context: dict[str, Any] = ABSENT | {"state": state, "room": room, "stored": stored, "me": me}
    context["stamp"] = stamp(state)
    context["address"] = state.address
    context["language"] = get_language()
    if state.is_live:
        context |= _company(state, me)
    if stored:
        context |= _game(state, stored, state.seat_of(me), hinted and room.hints)
        context["may_give_up"] = referee.may_give_up(state, me)
    # While this stays the same, the page keeps its controls, and redraws only its live parts.
    stage: list[object] = [room.hints, me.is_host, room.code]
    if stored:
        game = state.game
        stage += [stored.pk, game.moves_made, stored.over, context["yours"], bool(game.choosing)]
    return context | {"stage": "-".join(map(str, stage))}


def _company(state: RoomState, me: Member) -> dict[str, Any]:
    context = {
        "live": True,
        "overdue": [person for person in state.overdue() if person != me],
        "host_is_missing": not me.is_host and state.host_is_missing(),
        "seconds_left": state.seconds_left(),
        "reactions": REACTIONS,
    }
    if state.stored and state.in_play:
        context["log_note"] = fate_in_words(state.stored)
        context["follows_another"] = state.stored.first_step > 1
        if state.seat_of(me) is None:
            context["due_to_play"] = me in rotation.line_up(state.members, state.game.rules)
        return context | {"onlookers": [p for p in state.people if state.seat_of(p) is None]}
    dress(state)
    plan = scoring.next_game(state)
    left_out = [member for member in state.members if member not in plan.seated]
    in_line = [member for member in left_out if not member.sitting_out]
    in_line.sort(key=lambda member: not member.is_person)
    return context | {
        "next_game": plan,
        "in_line": in_line,
        "sitting_out": [member for member in left_out if member.sitting_out],
        "short_of_cards": in_line and not plan.playoff and len(plan.seated) < MAX_SEATS,
        "absent": [member for member in plan.seated if member.away and member != me],
        "group": state.group,
        "crowning": scoring.crowning(state.stored) if state.stored else "",
    }


def _game(state: RoomState, stored: StoredGame, seat: int | None, hinted: bool) -> dict[str, Any]:
    game = state.game
    yours = seat in state.to_act()
    faces = seat_faces(stored, state.members)
    names = [face.name for face in faces]
    series = seen_by(state, names, seat, _since_last_turn(game, seat))
    frame = series[-1]
    others = frame.seats if seat is None else frame.seats[seat + 1 :] + frame.seats[:seat]
    context = {
        "rules": game.rules,
        "frame": frame,
        "seat": seat,
        "others": [
            (it, faces[it.number].badge(), _status(state, it.number), state.person_at(it.number))
            for it in others
        ],
        "names": names,
        "recent": series[1:] or series,
        "data": packed(series),
        "marks": frame.marks,
        "yours": yours,
        "waiting": not yours and not stored.over,
        "awaited": [names[each] for each in state.to_act() if each != seat],
        "told": frame.told,
    }
    if stored.over:
        return context | ending(state, stored, seat, faces)
    if seat is None:
        return context
    own = frame.seats[seat]
    if seat in game.choosing:
        size = game.rules.table_cards
        told = ngettext(
            "Choose one card to lie face up, for the end of the game.",
            "Choose %(number)s cards to lie face up, for the end of the game.",
            size,
        ) % {"number": number(size)}
        return context | {"candidates": candidates(own, game.rules), "told": told}
    if game.choosing:
        own = after_choosing(own, stored.choices[seat])
    moves = game.legal_moves() if yours else []
    hinted = hinted and bool(moves)
    offers = offers_for(moves, analysis.hint(stored, game, seat) if hinted else {})
    context["hand"] = Hand(own, tuple(offers))
    context["can_hint"] = len(moves) > 1 and state.room.hints
    return context | ({"told": _advice(offers), "hinted": True} if hinted else {})


def _status(state: RoomState, seat: int) -> str:
    """What is said over a seat."""
    assert state.stored
    if state.has_left(seat):
        if state.stored.people[seat] is None:
            return pgettext("over a seat", "Replaced")
        return (
            pgettext("over a seat", "Left: bot plays")
            if state.in_play
            else pgettext("over a seat", "Left")
        )
    if (person := state.person_at(seat)) is None:
        return ""
    if person.covered and state.in_play:
        return pgettext("over a seat", "Bot plays")
    return pgettext("over a seat", "Away") if person.away else ""


def _since_last_turn(game: Game, seat: int | None) -> int:
    """How many moves came before the seat's last."""
    if seat is None:
        return max(game.moves_made - ONLOOKERS_FRAMES, 0)
    own = [made for made, event in enumerate(game.history) if event.seat == seat]
    return max(own[-1] if own else 0, game.moves_made - MOST_FRAMES)


def _advice(offers: list[Offer]) -> str:
    best = next(offer for offer in offers if offer.best)
    # Translators: the move is named in the infinitive, as in "play two eights".
    advice = _("Hint: %(move)s. Your chance of not losing: %(chance)s.")
    return advice % {"move": move_name(best.move), "chance": best.chance}
