"""Starting championships, and keeping their titles in step with their rounds."""

from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.log import NamedChampionship, note
from games.common.writing import lock_group
from games.engine import Rules
from games.limits import (
    LARGEST_TABLE_SIZE,
    MAX_CHAMPIONSHIP_ROUNDS,
    MAX_CHAMPIONSHIPS,
    MAX_HEATS,
    MAX_TARGET,
    MAX_TITLE,
    SESSION_BREAK,
    SMALLEST_TABLE_SIZE,
)
from games.models import Championship, Group
from games.names import clean_name, look_key
from games.rulebook.rule_sets import rules_after
from games.scoring import hooks
from games.scoring.championships.log_lines import (
    BriefTerms,
    ChampionshipAmended,
    ChampionshipDeleted,
)
from games.scoring.championships.ranks import final_ranks
from games.scoring.championships.sequels import sequel_id
from games.scoring.championships.standings import Reckoning, reckon
from games.scoring.rounds.queries import as_played, latest_first, session_at
from games.standings import Part, Rule, Terms, Ties
from games.words import figure


def start_championship(
    group: Group,
    terms: Terms,
    rules: Rules,
    name: str = "",
    *,
    on_table: bool = True,
    pk: UUID | None = None,
) -> Championship:
    """Start one, and put it on the scoring page unless it is of a past evening."""
    with lock_group(group):
        number = (group.championships.aggregate(last=Max("number"))["last"] or 0) + 1
        if number > MAX_CHAMPIONSHIPS:
            raise ValidationError(
                _("A group holds at most %(most)s championships.")
                % {"most": figure(MAX_CHAMPIONSHIPS)}
            )
        championship = Championship(group=group, number=number, rules=rules.to_dict())
        championship.pk = pk or championship.pk
        _agree(championship, terms, name)
        if on_table:
            _show(group, championship)
        return championship


def play_again(finished: Championship) -> Championship:
    """Another on the same terms. Several phones asking at once start only one."""
    group = finished.group
    with lock_group(group):
        current = group.current
        if current and not current.finished and current.number > finished.number:
            return current
        again = start_championship(
            group, finished.terms, rules_after(finished), pk=sequel_id(finished)
        )
        again.present.set(finished.present.all())
        return again


def start_sequel(like: Championship, pk: UUID) -> Championship:
    """Start the one that a phone has gone on to by itself. Call it inside `lock_group`."""
    if Championship.objects.filter(pk=pk).exists():
        raise ValidationError(_("That championship belongs to another group."))
    return start_championship(like.group, like.terms, rules_after(like), on_table=False, pk=pk)


def put_on_table(group: Group, championship: Championship | None) -> None:
    """Choose what the scoring page logs into: a championship, or casual rounds."""
    with lock_group(group):
        if championship:
            reload_championship(championship)
        _show(group, championship)


def make_way_for_tonight(past: Championship) -> None:
    """One that turns out to be of a past evening gives the scoring page back. In `lock_group`."""
    group, now = past.group, timezone.now()
    if group.current_id != past.pk or past.rounds.filter(played_at__isnull=False).exists():
        return
    others = group.championships.exclude(pk=past.pk)
    tonight = session_at(group, now)
    latest = tonight and latest_first(tonight.rounds.filter(voided=False)).first()
    since = (latest and latest.played_at) or now - SESSION_BREAK
    if unplayed := others.filter(created_at__gt=since, rounds=None).first():
        _show(group, unplayed)
    elif latest:
        _show(group, latest.championship)


def amend_championship(
    championship: Championship,
    by: str = "",
    *,
    name: str,
    target: int,
    ties: Ties,
    table_size: int | None = None,
) -> None:
    """Rename it, or change its length, its way of settling ties or the size of its tables."""
    with lock_group(championship.group):
        reload_championship(championship)
        reckoning, before = reckon(championship), championship.terms
        if target < (reached := reckoning.progress.reached):
            raise ValidationError({"target": _already_reached(championship, reached)})
        if table_size and not before.table_size:
            words = _("%(championship)s is played at one table.")
            raise ValidationError({"table_size": words % {"championship": championship}})
        if target > before.target:
            let_it_go_on(championship, reckoning)
        old = NamedChampionship.of(championship), BriefTerms.of(before)
        after = Terms(before.rule, target, ties, table_size or before.table_size)
        _agree(championship, after, name)
        new = NamedChampionship.of(championship), BriefTerms.of(after)
        if old != new:
            note(championship.group, ChampionshipAmended(*old, *new), by)
        settle(championship)


def let_it_go_on(championship: Championship, reckoning: Reckoning) -> None:
    """Before it is given more rounds, of which its playoff is no part. Call it in `lock_group`."""
    playoffs = [fact.pk for fact in reckoning.playing(Part.PLAYOFF)]
    championship.rounds.filter(pk__in=playoffs).update(playoff=True)
    championship.walkovers.all().delete()
    championship.as_logged = False
    championship.ended_at = championship.ended_after_heats = None
    championship.save(update_fields=["as_logged", "ended_at", "ended_after_heats"])


def delete_championship(championship: Championship, by: str = "") -> None:
    """Its rounds stay in the history, as casual rounds."""
    with lock_group(championship.group):
        reload_championship(championship)
        championship.rounds.update(championship=None, playoff=False, table=None)
        note(championship.group, ChampionshipDeleted(NamedChampionship.of(championship)), by)
        championship.delete()


def settle(championship: Championship) -> Reckoning:
    """Record who holds the title now. Call it inside `lock_group`, after its rounds change."""
    reckoning = (hooks.nights.reckon_and_store if championship.table_size else reckon)(championship)
    state = reckoning.progress
    if championship.ended_at and state.left and not championship.table_size:
        championship.ended_at = None  # every round from before its early end has gone
        championship.save(update_fields=["ended_at"])
    if state.finished or championship.finished:
        days = [fact.date for fact in reckoning.playing(Part.ORDINARY, Part.PLAYOFF) if fact.date]
        championship.finished = state.finished
        championship.decided_on = max(days, default=None) if state.finished else None
        championship.ranks = final_ranks(state)
        championship.save(update_fields=["finished", "decided_on", "ranks"])
        championship.champions.set(state.champions)
    return reckoning


def keep_as_logged(championship: Championship) -> None:
    """For an export that was counted in the order of logging: see `Championship.as_logged`."""
    standing = championship.rounds.filter(voided=False)
    order_tells = championship.counts_wins or standing.filter(playoff=True).exists()
    if order_tells and not reckon(championship).progress.left:
        pks = standing.values_list("pk", flat=True)
        if list(pks.order_by("playoff", "pk")) != list(pks.order_by(*as_played())):
            championship.as_logged = True
            championship.save(update_fields=["as_logged"])


def reload_championship(championship: Championship) -> None:
    agreed = ["name", "target", "ties", "table_size", "as_logged", "ended_at", "ended_after_heats"]
    settled = ["finished", "decided_on", "ranks", "night_state"]
    try:
        championship.refresh_from_db(fields=[*agreed, *settled])
    except Championship.DoesNotExist:
        words = _("%(championship)s has been deleted.")
        raise ValidationError(words % {"championship": championship}) from None


def _show(group: Group, championship: Championship | None) -> None:
    group.current = championship
    group.save(update_fields=["current"])


def _already_reached(championship: Championship, count: int) -> str:
    if championship.counts_wins:
        words = ngettext(
            "This championship has already reached %(count)s win.",
            "This championship has already reached %(count)s wins.",
            count,
        )
    elif championship.table_size:
        words = ngettext(
            "This championship has already reached %(count)s heat.",
            "This championship has already reached %(count)s heats.",
            count,
        )
    else:
        words = ngettext(
            "This championship has already reached %(count)s round.",
            "This championship has already reached %(count)s rounds.",
            count,
        )
    return words % {"count": figure(count)}


def _choose_between(least: int, most: int) -> str:
    return _("Choose a number from %(least)s to %(most)s.") % {"least": least, "most": figure(most)}


def _check_tables(terms: Terms, size: int) -> None:
    if not SMALLEST_TABLE_SIZE <= size <= LARGEST_TABLE_SIZE:
        raise ValidationError(
            {"table_size": _choose_between(SMALLEST_TABLE_SIZE, LARGEST_TABLE_SIZE)}
        )
    if terms.rule is not Rule.FEWEST_LOSSES:
        raise ValidationError({"rule": _("At several tables, the fewest losses win.")})
    if terms.target > MAX_HEATS:
        raise ValidationError({"target": _("Choose at most %(most)s heats.") % {"most": MAX_HEATS}})


def check_length(rounds: int) -> None:
    if rounds > MAX_CHAMPIONSHIP_ROUNDS:
        raise ValidationError(
            _("A championship holds at most %(most)s rounds.")
            % {"most": figure(MAX_CHAMPIONSHIP_ROUNDS)}
        )


def check_terms(terms: Terms) -> None:
    if not 1 <= terms.target <= MAX_TARGET:
        raise ValidationError({"target": _choose_between(1, MAX_TARGET)})
    if terms.table_size is not None:
        _check_tables(terms, terms.table_size)


def _agree(championship: Championship, terms: Terms, name: str) -> None:
    check_terms(terms)
    championship.name = clean_name(name, MAX_TITLE) if look_key(name) else ""
    championship.rule, championship.ties = terms.rule.value, terms.ties.value
    championship.target, championship.table_size = terms.target, terms.table_size
    championship.save()
