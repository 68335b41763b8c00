"""Naming seasons, and making and revoking the links to single results."""

from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.common.log import note
from games.common.writing import lock_group
from games.limits import EARLIEST_DATE, LATEST_DATE, MAX_BEST, MAX_SEASONS, MAX_TITLE
from games.models import Group, Key, Role
from games.names import clean_name
from games.scoring.championships.ranks import store_missing_ranks
from games.scoring.rounds.queries import years_of
from games.summaries.log_lines import (
    ResultLinkRevoked,
    ResultShared,
    SeasonChanged,
    SeasonDeleted,
    SeasonInBrief,
    SharedSubject,
)
from games.summaries.models import Season, Share
from games.words import figure


def add_season(
    group: Group, name: str, since: date, until: date, league: bool = False, best: int | None = None
) -> Season:
    with lock_group(group):
        if group.seasons.count() >= MAX_SEASONS:
            raise ValidationError(
                _("A group holds at most %(most)s seasons.") % {"most": figure(MAX_SEASONS)}
            )
        season = Season(group=group, name=name, since=since, until=until, league=league, best=best)
        _save(season)
    _prepare(season)
    return season


def change_season(season: Season, by: str = "", **changes: str | date | int | None) -> None:
    """`changes` are of `name`, `since`, `until`, `league` and `best`."""
    with lock_group(season.group):
        try:
            season.refresh_from_db(fields=["name", "since", "until", "league", "best"])
        except Season.DoesNotExist:
            raise ValidationError(_("%(name)s has been deleted.") % {"name": season}) from None
        before = SeasonInBrief.of(season)
        for field, value in changes.items():
            setattr(season, field, value)
        _save(season)
        if (after := SeasonInBrief.of(season)) != before:
            note(season.group, SeasonChanged(before, after), by)
    _prepare(season)


def delete_season(season: Season, by: str = "") -> None:
    with lock_group(season.group):
        note(season.group, SeasonDeleted(SeasonInBrief.of(season)), by)
        season.delete()


def share(key: Key, kind: str, which: object, by: str = "") -> Share:
    """The link to one of the group's results, made if it has none. `kind` is a field of `Share`.

    The link stops when `key` is revoked. If several keys ask for it, it follows the weakest.
    """
    group = key.group
    with lock_group(group):
        if not group.keys.contains(key):
            raise ValidationError(_just_revoked(Role(key.role)))
        subject: Any
        if kind == "year":
            subject = next((year for year in years_of(group) if year == which), None)
        else:
            subject = getattr(group, f"{kind}s").filter(pk=which).first()
        if subject is None:
            raise ValidationError(_no_results(kind))
        shared, new = group.shares.get_or_create(defaults={"key": key}, **{kind: subject})
        if new or Role(key.role).level < Role(shared.key.role).level:
            shared.key = key
            shared.save(update_fields=["key"])
            note(group, ResultShared(SharedSubject.of(shared)), by)
        return shared


def revoke(shared: Share, by: str = "") -> None:
    with lock_group(shared.group):
        note(shared.group, ResultLinkRevoked(SharedSubject.of(shared)), by)
        shared.delete()


def _save(season: Season) -> None:
    season.name = clean_name(season.name, MAX_TITLE)
    if season.since > season.until:
        raise ValidationError(_("The season ends before it starts."))
    if season.since < EARLIEST_DATE or season.until > LATEST_DATE:
        years = {"first": EARLIEST_DATE.year, "last": LATEST_DATE.year}
        raise ValidationError(_("Give dates from %(first)s to %(last)s.") % years)
    if season.best is not None and not 1 <= season.best <= MAX_BEST:
        refusal = _("Choose a number from 1 to %(most)s.") % {"most": figure(MAX_BEST)}
        raise ValidationError({"best": refusal})
    season.save()


def _prepare(season: Season) -> None:
    if season.league:
        store_missing_ranks(season.group, season.championships)


def _just_revoked(role: Role) -> str:
    return {
        Role.VIEW: _("The group’s view link has just been revoked."),
        Role.SCORE: _("The group’s score link has just been revoked."),
        Role.ADMIN: _("The group’s admin link has just been revoked."),
    }[role]


def _no_results(kind: str) -> str:
    return {
        "championship": _("This group has no results for that championship."),
        "session": _("This group has no results for that session."),
        "season": _("This group has no results for that season."),
        "year": _("This group has no results for that year."),
    }[kind]
