"""Starting championships, and keeping their titles in step with their rounds."""

from django.core.exceptions import ValidationError
from django.db.models import Max

from games.engine import Rules
from games.limits import MAX_CHAMPIONSHIPS, MAX_TARGET, MAX_TITLE
from games.models import Championship, Group
from games.names import clean_name, tidy
from games.queries.standings import progress_of
from games.services.writing import changing, note
from games.standings import Terms, Ties


def start_championship(group: Group, terms: Terms, rules: Rules, name: str = "") -> Championship:
    """Start one, and put it on the scoring page."""
    with changing(group):
        number = (group.championships.aggregate(last=Max("number"))["last"] or 0) + 1
        if number > MAX_CHAMPIONSHIPS:
            raise ValidationError(f"A group holds at most {MAX_CHAMPIONSHIPS:,} championships.")
        championship = Championship(group=group, number=number, rules=rules.to_dict())
        _agree(championship, terms, name)
        group.current = championship
        group.save(update_fields=["current"])
        return championship


def play_again(finished: Championship) -> Championship:
    """Another on the same terms. Several phones asking at once start only one."""
    group = finished.group
    with changing(group):
        current = group.current
        if current and not current.finished and current.number > finished.number:
            return current
        return start_championship(group, finished.terms, finished.rule_set)


def put_on_table(group: Group, championship: Championship | None) -> None:
    """Choose what the scoring page logs into: a championship, or casual rounds."""
    with changing(group):
        if championship:
            reload_championship(championship)
        group.current = championship
        group.save(update_fields=["current"])


def amend_championship(
    championship: Championship, by: str = "", *, name: str, target: int, ties: Ties
) -> None:
    """Rename it, or change its length or its way of settling ties."""
    with changing(championship.group):
        reload_championship(championship)
        state, before = progress_of(championship), championship.terms
        if target < state.reached:
            unit = "wins" if championship.counts_wins else "rounds"
            raise ValidationError({"target": f"It has already reached {state.reached} {unit}."})
        old_name, after = str(championship), Terms(before.rule, target, ties)
        _agree(championship, after, name)
        if (old_name, before) != (str(championship), after):
            note(
                championship.group,
                f"Changed {old_name} (target {before.target}, ties {before.ties}) "
                f"to {championship} (target {target}, ties {ties}).",
                by,
            )
        settle(championship)


def delete_championship(championship: Championship, by: str = "") -> None:
    """Its rounds stay in the history, as casual rounds."""
    with changing(championship.group):
        reload_championship(championship)
        championship.rounds.update(championship=None, playoff=False)
        note(championship.group, f"Deleted {championship}; its rounds are now casual.", by)
        championship.delete()


def settle(championship: Championship) -> None:
    """Record who holds the title now. Call it inside `changing`, after any of its rounds change."""
    state = progress_of(championship)
    if not (state.finished or championship.finished):
        return
    standing = championship.rounds.filter(voided=False)
    last_date = standing.aggregate(last=Max("session__date"))["last"]
    championship.finished = state.finished
    championship.decided_on = last_date if state.finished else None
    championship.save(update_fields=["finished", "decided_on"])
    championship.champions.set(state.champions)


def reload_championship(championship: Championship) -> None:
    try:
        championship.refresh_from_db(fields=["name", "target", "ties", "finished", "decided_on"])
    except Championship.DoesNotExist:
        raise ValidationError(f"{championship} has been deleted.") from None


def _agree(championship: Championship, terms: Terms, name: str) -> None:
    if not 1 <= terms.target <= MAX_TARGET:
        raise ValidationError({"target": f"Choose a number from 1 to {MAX_TARGET:,}."})
    championship.name = clean_name(name, MAX_TITLE) if tidy(name) else ""
    championship.rule, championship.ties = terms.rule.value, terms.ties.value
    championship.target = terms.target
    championship.save()
