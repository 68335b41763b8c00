"""The referee: starting a game, taking the person's moves, and letting the bots make theirs."""

import time
from collections.abc import Sequence
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from bots.models import Bot, Version
from bots.play import limits
from bots.play.models import PERSON, Match, Opponent
from bots.play.opponents import ask_house_bot, ask_upload, runs_here
from bots.play.players import Player
from bots.sandbox import CAUSES, Answer
from games.engine import BadRules, Game, Move, PalaceError, Rules
from games.rulebook.words.cards import number
from games.rulebook.words.moves import move_name

PERSON_NAME = "Player"
NUMERALS = ("II", "III", "IV", "V", "VI")  # digits would run into the count of cards beside them
STALE = "The game had already moved on, so that changed nothing. Here is the table as it stands."

Seats = dict[int, Version | None]


@transaction.atomic
def start(player: Player, rules: Rules, bots: Sequence[Bot]) -> Match:
    try:
        rules.check_seats(len(bots) + 1)
    except BadRules as refusal:
        raise ValidationError(str(refusal)) from None
    _check_quotas(player)
    match = Match.objects.create(
        user_id=player.user_id,
        browser=player.browser,
        rules=rules.to_dict(),
        names=_distinct([PERSON_NAME, *(bot.name for bot in bots)]),
    )
    Opponent.objects.bulk_create(
        Opponent(match=match, seat=seat, version=bot.current) for seat, bot in enumerate(bots, 1)
    )
    return match


def choose_face_up(match: Match, step: str, cards: Sequence[str]) -> None:
    game = _at_persons_step(match, step)
    if not game.choosing:
        raise ValidationError("The face-up cards are already chosen, so that changed nothing.")
    try:
        game.choose_face_up(PERSON, cards)
    except PalaceError:
        size = number(game.rules.table_cards)
        raise ValidationError(f"Choose exactly {size} of your cards to lie face up.") from None
    match.choices.append(list(cards))
    _finish_persons_step(match, game)


def make_move(match: Match, step: str, notation: str) -> None:
    game = _at_persons_step(match, step)
    try:
        move = Move.parse(notation)
    except PalaceError as refusal:
        raise ValidationError(str(refusal)) from None
    if move not in game.legal_moves():
        raise ValidationError(f"You cannot {move_name(move)} now, so that changed nothing.")
    game.apply(move)
    _finish_persons_step(match, game)


def let_bots_move(match: Match, *, on_worker: bool = False) -> None:
    """Carry on a game that awaits the bots. Only a worker runs uploaded ones."""
    if match.status == (Match.Status.WORKER if on_worker else Match.Status.HOUSE):
        game, seats = match.game(), _seats(match)
        _run_bots(match, game, seats, on_worker)
        _store(match, game, seats)


@transaction.atomic
def give_up(match: Match) -> None:
    match = Match.objects.select_for_update().get(pk=match.pk)
    game = match.game()
    if game.over or (not game.choosing and PERSON in game.view(PERSON).out):
        raise ValidationError("You hold no more cards in this game, so that changed nothing.")
    game.forfeit(PERSON, "gave up")
    _store(match, game, {})


def call_off(match: Match, why: str) -> None:
    """End a game whose bot the site cannot run. It counts for nobody."""
    game = match.game()
    game.forfeit(_awaited(game), why)
    _store(match, game, {}, counts=False)


def expire_abandoned() -> None:
    cutoff = timezone.now() - limits.ABANDONED_AFTER
    abandoned = Match.objects.exclude(status=Match.Status.OVER).filter(moved_at__lt=cutoff)
    if abandoned.exists():  # spares SQLite a write lock every few seconds
        abandoned.delete()


def _check_quotas(player: Player) -> None:
    if player.unfinished().count() >= limits.MAX_UNFINISHED:
        raise ValidationError(
            f"You have {limits.MAX_UNFINISHED} unfinished games, the most allowed. "
            "Finish one or give it up, and then deal again."
        )
    today = player.matches().filter(created_at__gt=timezone.now() - timedelta(days=1))
    if today.count() >= limits.MAX_GAMES_A_DAY:
        raise ValidationError(
            f"You have started {limits.MAX_GAMES_A_DAY:,} games in 24 hours, the most allowed. "
            "Try again later."
        )


def _distinct(names: Sequence[str]) -> list[str]:
    found: list[str] = []
    for name in names:
        candidates = (name, *(f"{name} {numeral}" for numeral in NUMERALS))
        found.append(next(candidate for candidate in candidates if candidate not in found))
    return found


def _at_persons_step(match: Match, step: str) -> Game:
    """`step` is what the page that was acted on sent back."""
    if step != str(match.step) or match.status != Match.Status.PERSON:
        raise ValidationError(STALE)
    return match.game()


def _finish_persons_step(match: Match, game: Game) -> None:
    seats = _seats(match)
    _run_bots(match, game, seats, on_worker=False)
    if not _store(match, game, seats):
        raise ValidationError(STALE)


def _seats(match: Match) -> Seats:
    opponents = match.opponents.select_related("version__bot")
    return {
        each.seat: each.version for each in opponents.defer("version__source", "version__report")
    }


def _awaited(game: Game) -> int:
    return game.choosing[0] if game.choosing else game.turn


def _status(game: Game, seats: Seats) -> Match.Status:
    if game.over:
        return Match.Status.OVER
    if _awaited(game) == PERSON:
        return Match.Status.PERSON
    # An upload's forced move waits for the worker too: a quicker reply would tell the person
    # that the bot had no choice.
    version = seats[_awaited(game)]
    return Match.Status.WORKER if version and not runs_here(version) else Match.Status.HOUSE


def _run_bots(match: Match, game: Game, seats: Seats, on_worker: bool) -> None:
    movable = {Match.Status.HOUSE, Match.Status.WORKER} if on_worker else {Match.Status.HOUSE}
    deadline = time.monotonic() + limits.SECONDS_AT_A_TIME
    for _ in range(limits.MOVES_AT_A_TIME):
        if _status(game, seats) not in movable:
            return
        seat = _awaited(game)
        _take_turn(match, game, seat, seats[seat])
        if time.monotonic() > deadline:
            return


def _take_turn(match: Match, game: Game, seat: int, version: Version | None) -> None:
    if version is None:
        game.forfeit(seat, "the bot was deleted")
        return
    if len(legal := game.legal_moves()) == 1:
        answer = Answer(move=legal[0])
    elif runs_here(version):
        answer = ask_house_bot(version.bot.name, match, game, seat)
    else:
        answer = ask_upload(version, match, game, seat)
    if answer.failure:
        # Only its kind: the message could quote the bot's private source.
        game.forfeit(seat, CAUSES[answer.failure.cause].lower())
    elif answer.face_up:
        game.choose_face_up(seat, answer.face_up)
        match.choices.append(list(answer.face_up))
    else:
        game.apply(answer.move)


def _store(match: Match, game: Game, seats: Seats, counts: bool = True) -> bool:
    """Write the game, unless someone else has since it was read."""
    forfeited, losses = game.forfeited_by, game.losses
    changes = {
        "choices": match.choices,
        "playouts_spent": match.playouts_spent,
        "moves": game.move_codes(),
        "forfeit": None if forfeited is None else {"seat": forfeited, "cause": game.forfeit_cause},
        "status": _status(game, seats),
        "loss": losses[PERSON] if losses and counts else None,
        "step": match.step + 1,
        "moved_at": timezone.now(),
        "strikes": 0,
    }
    if not Match.objects.filter(pk=match.pk, step=match.step).update(**changes):
        return False
    for field, value in changes.items():
        setattr(match, field, value)
    return True
