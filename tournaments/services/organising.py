"""What an organiser can do."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Case, Sum, When
from django.utils import timezone

from bots.models import Bot, Version, Visitor
from bots.queries import usable_bots
from bots.services import lock_user
from games.names import BadName, clean_name
from games.work.queues import BLOCKS
from tournaments import limits
from tournaments.arena.limits import MAX_ENTRANTS
from tournaments.models import UNDER_WAY, Entrant, Kind, Status, Tournament
from tournaments.plans import Settings
from tournaments.services import lifecycle

CHALLENGE = Settings(deals=50)
SAMPLE = Settings(deals=100, budget="blitz")


@transaction.atomic
def start_picked(
    organiser: Visitor, bots: Sequence[Bot], settings: Settings, *, name: str = "", seed: str = ""
) -> Tournament:
    """Start a round-robin between these bots' latest ready versions."""
    versions = [usable_version(organiser, bot) for bot in bots]
    name = _clean_name(name) if name else _name_after(bots)
    tournament = lifecycle.draft(settings, seed, name=name, organiser_id=organiser.pk)
    return _start_new(organiser, tournament, versions)


def challenge_field(bot: Bot) -> list[Bot]:
    """A bot, and the house bots that it meets at one tap."""
    house = Bot.objects.filter(author=None).exclude(pk=bot.pk).select_related("current")
    return [bot, *house.order_by("created_at")]


def challenge_the_house(organiser: Visitor, bot: Bot) -> Tournament:
    name = f"{bot.name} against the house"
    return start_picked(organiser, challenge_field(bot), CHALLENGE, name=name)


def start_sample() -> Tournament:
    """The house bots' own tournament, labelled as a sample, for `palace demo`."""
    house = Bot.objects.filter(author=None).order_by("created_at")
    tournament = lifecycle.draft(SAMPLE, name="The house bots", is_sample=True)
    lifecycle.begin(tournament, [bot.current for bot in house if bot.current])
    BLOCKS.wake()
    return tournament


@transaction.atomic
def open_for_entries(
    organiser: Visitor,
    settings: Settings,
    *,
    name: str,
    bots: Sequence[Bot] = (),
    bots_per_author: int = 1,
    starts_at: datetime | None = None,
) -> Tournament:
    """Open a tournament to whoever holds its invitation. `bots` are in it from the outset."""
    for bot in bots:
        usable_version(organiser, bot)
    check_size(settings, len(bots))
    _check_start_time(starts_at)
    _check_quotas(organiser)
    tournament = lifecycle.draft(
        settings,
        name=_clean_name(name),
        organiser_id=organiser.pk,
        kind=Kind.OPEN,
        status=Status.OPEN,
        invite=secrets.token_urlsafe(24),
        bots_per_author=bots_per_author,
        starts_at=starts_at,
    )
    tournament.save()
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, bot=bot, name=bot.name) for bot in dict.fromkeys(bots)
    )
    return tournament


def renew_invite(organiser: Visitor, tournament: Tournament) -> None:
    """The old link stops working, also for those who have followed it. Entries stay."""
    require_organiser(organiser, tournament)
    require_taking_entries(tournament)
    tournament.invite = secrets.token_urlsafe(24)
    tournament.save(update_fields=["invite"])


def start_now(organiser: Visitor, tournament: Tournament) -> None:
    require_organiser(organiser, tournament)
    _close_entries(tournament)


def start_those_due() -> None:
    for tournament in Tournament.objects.filter(status=Status.OPEN, starts_at__lte=timezone.now()):
        with transaction.atomic():
            if lifecycle.locked(tournament).status != Status.OPEN:
                continue  # another worker's sweep was quicker
            try:
                _close_entries(tournament)
            except ValidationError as refusal:
                reason = f"It could not start at its set time. {' '.join(refusal.messages)}"
                lifecycle.end(tournament, Status.FAILED, reason)


def cancel(organiser: Visitor, tournament: Tournament) -> None:
    """Games already played stay."""
    require_organiser(organiser, tournament)
    if not lifecycle.end(tournament, Status.CANCELLED):
        raise ValidationError("This tournament has already ended.")


@transaction.atomic
def run_again(organiser: Visitor, tournament: Tournament) -> Tournament:
    """The same bots, at their latest versions, and the same settings; but new deals."""
    require_organiser(organiser, tournament)
    if not (tournament.is_over and tournament.started_at):
        raise ValidationError("Only a tournament that has started and ended can be run again.")
    entrants = tournament.entrants.select_related("bot__current__bot", "version__bot")
    versions = [_version_to_rerun(organiser, tournament, entrant) for entrant in entrants]
    again = lifecycle.draft(
        Settings.of(tournament),
        name=tournament.name,
        kind=tournament.kind,
        organiser_id=organiser.pk,
    )
    return _start_new(organiser, again, versions)


def require_organiser(visitor: Visitor, tournament: Tournament) -> None:
    if not tournament.is_run_by(visitor):
        raise PermissionDenied("Only the tournament's organiser can do that.")


def require_taking_entries(tournament: Tournament) -> None:
    if tournament.status != Status.OPEN:
        raise ValidationError("This tournament is not taking entries.")


def check_size(settings: Settings, entrants: int) -> None:
    """Refuse a field that is still gathering only if neither entries nor fitting can mend it."""
    settings.plan([str(number) for number in range(settings.seats)])
    if entrants > MAX_ENTRANTS:
        raise ValidationError(f"A tournament takes at most {MAX_ENTRANTS} bots.")


def usable_version(visitor: Visitor, bot: Bot) -> Version:
    """The version of `bot` that the visitor may field, or a refusal that says why there is none."""
    if bot.current and usable_bots(visitor).filter(pk=bot.pk).exists():
        return bot.current
    if bot.retired:
        raise ValidationError(f"{bot.name} has been retired.")
    if bot.current:
        raise ValidationError(f"{bot.name} is withheld by its author.")
    raise ValidationError(f"{bot.name} has no version that has passed the entry check.")


def _version_to_rerun(organiser: Visitor, tournament: Tournament, entrant: Entrant) -> Version:
    bot = entrant.bot
    volunteered = tournament.kind == Kind.OPEN and not bot.retired and not bot.is_by(organiser)
    if volunteered and bot.withheld and entrant.version:
        return entrant.version  # its author gave this organiser that version, and no later one
    return usable_version(organiser, bot)


@transaction.atomic
def _close_entries(tournament: Tournament) -> None:
    tournament = lifecycle.locked(tournament)
    require_taking_entries(tournament)
    entrants = tournament.entrants.filter(bot__retired=False).select_related("bot__current__bot")
    versions = [each.bot.current for each in entrants if each.bot.current]
    fitted = Settings.of(tournament).fitted(len(versions))
    tournament.tables_each, tournament.deals = fitted.tables_each, fitted.deals
    lifecycle.begin(tournament, versions)
    _check_games_quota(tournament)
    BLOCKS.wake()


def _start_new(
    organiser: Visitor, tournament: Tournament, versions: Sequence[Version]
) -> Tournament:
    _check_quotas(organiser)
    lifecycle.begin(tournament, versions)
    _check_games_quota(tournament)
    BLOCKS.wake()
    return tournament


def _clean_name(text: str) -> str:
    try:
        return clean_name(text, limits.NAME_LENGTH)
    except BadName as error:
        raise ValidationError({"name": str(error)}) from error


def _name_after(bots: Sequence[Bot]) -> str:
    name = " v ".join(bot.name for bot in bots)
    return name if len(name) <= 40 else f"Round-robin of {len(bots)} bots"


def _check_start_time(starts_at: datetime | None) -> None:
    now = timezone.now()
    if starts_at and not now < starts_at < now + timedelta(days=limits.LATEST_START_DAYS):
        raise ValidationError({"starts_at": "The start must be in the future, within a year."})


def _check_quotas(organiser: Visitor) -> None:
    lock_user(organiser)
    own = Tournament.objects.filter(organiser=organiser.pk)
    if own.filter(status__in=UNDER_WAY).count() >= limits.UNDER_WAY_PER_ORGANISER:
        raise ValidationError(
            f"An organiser has at most {limits.UNDER_WAY_PER_ORGANISER} tournaments open or "
            "running. Wait for one to end, or cancel one."
        )
    today = own.filter(created_at__gt=timezone.now() - timedelta(days=1))
    if today.count() >= limits.TOURNAMENTS_PER_DAY:
        raise ValidationError(
            f"An organiser makes at most {limits.TOURNAMENTS_PER_DAY} tournaments in 24 hours."
        )


def _check_games_quota(begun: Tournament) -> None:
    """Call it after `begin`, in the same transaction. What was cancelled unplayed is free."""
    today = Tournament.objects.filter(
        organiser=begun.organiser_id, started_at__gt=timezone.now() - timedelta(days=1)
    )
    charged = Case(When(status__in=UNDER_WAY, then="games_planned"), default="games_played")
    games = today.aggregate(games=Sum(charged, default=0))["games"]
    if games > limits.GAMES_PER_DAY:
        raise ValidationError(
            f"An organiser starts at most {limits.GAMES_PER_DAY:,} games in 24 hours, "
            f"and this would make {games:,}."
        )
