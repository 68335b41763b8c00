"""Writing a sheet's new rounds into a staging."""

from collections.abc import Iterator
from datetime import date, datetime
from itertools import compress

import msgspec

from games.common.languages import in_english
from games.common.log import note
from games.common.staging import hide_batches
from games.common.steps import Work, pieces
from games.groups.players import seat_only
from games.models import Championship, Group, Player, Round, Session, Staging
from games.names import name_key
from games.rulebook.rule_sets import usual_rules
from games.scoring.championships.services import settle
from games.scoring.championships.titles import check_titles
from games.scoring.rounds.bulk import sessions_for, with_keys
from games.scoring.rounds.storage import store_alike
from games.transfer.imports.log_lines import SheetImported
from games.transfer.imports.models import Import
from games.transfer.imports.queries import places_in_evening, stored_rounds
from games.transfer.imports.services.planning import Plan
from games.transfer.imports.services.updating import championships_of, link_for, make_updates
from games.transfer.publishing import players_for, rounds_visible
from games.transfer.sheets.export_format import Link


class Addition:
    def __init__(self, group: Group, staging: Staging, plan: Plan, source: str, by: str) -> None:
        self.group, self.staging, self.plan = group, staging, plan
        self.rounds = plan.new_rounds
        self.record = Import(
            group=group, source=source, by=by, added=len(self.rounds), memory=plan.memory.pack()
        )
        self.record.maps, self.record.updated = plan.reading.maps, plan.updated
        self.updates = plan.updates
        self.places = self._places()
        self.sessions = {session for session, _ in self.places.values()}
        self.titles = dict(self._titles())
        self.names = self._names()
        self.players: dict[str, Player] = {}

    def write(self) -> Work:
        store, batch = self.staging.store, self.record.pk
        hide_batches(self.staging, [batch])
        self.players = players_for(self.staging, self.group, self.names)
        for sessions in pieces(s for s in self.sessions if s.group_id == store.pk):
            yield Session.objects.bulk_create(sessions)
        titles = list(dict.fromkeys(self.titles.values()))
        for some in pieces(titles):
            yield Championship.objects.bulk_create(some)
        for piece in pieces(compress(enumerate(self.plan.rounds), self.plan.memory.added)):
            kinds = [(*self.places[row], self.titles.get(row)) for row, _ in piece]
            like = {
                (session, at, title): Round(
                    group=self.group, session=session, placed_at=at, championship=title, batch=batch
                )
                for session, at, title in set(kinds)
            }
            outcomes = [each.outcome for _, each in piece]
            by_pk = with_keys(outcomes, self.players)
            yield store_alike(
                store, [(like[kind], by_pk[o]) for kind, o in zip(kinds, outcomes, strict=True)]
            )
        for title in titles:
            with rounds_visible(self.staging):
                settle(title)
            yield None

    def still_fits(self) -> bool:
        """Whether the group has kept the rounds, players and sessions that the plan counts on."""
        known = {name_key(match.name) for match in self.plan.matches if match.known}
        if not known <= set(self.group.players.values_list("name_key", flat=True)):
            return False  # someone was merged or renamed, and would come back as a new player
        planned = {each.stored.pk: each.stored for each in self.updates}
        return stored_rounds(self.group, planned) == planned and all(
            {each.pk for each in used if each.group_id == self.group.pk}
            <= set(own.order_by().values_list("pk", flat=True))
            for used, own in (
                (self.players.values(), self.group.players),
                (self.sessions, self.group.sessions),
            )
        )

    def finish(self) -> Import:
        group, record, players = self.group, self.record, self.players
        everyone = {player.name: player for player in group.players.all()}
        record.players = {
            name_key(match.given): str(everyone[match.name].uuid)
            for match in self.plan.matches
            if match.name in everyone
        }
        store = self.staging.store.pk
        record.newcomers = [str(each.uuid) for each in players.values() if each.group_id == store]
        record.links = msgspec.to_builtins(self._update())
        record.save()
        if self.rounds and not any(player.seated for player in everyone.values()):
            seat_only(group, [players[name].pk for name in self.rounds[-1].outcome.players])
        note(group, SheetImported(record.source, record.added, record.updated), record.by)
        return record

    def _update(self) -> list[Link]:
        """Raises `TitlesWouldChange` if the titles do not change as the plan said."""
        links = {row: Link(row=row, round=id_) for row, id_ in self.plan.comparison.links.items()}
        links |= {each.row: link_for(each) for each in self.updates}
        if self.updates:
            agreed = self.plan.titles_token
            with check_titles(self.group, agreed, playoffs=championships_of(self.updates)):
                make_updates(self.group, self.updates, self.record.by)
        return list(links.values())

    def _places(self) -> dict[int, tuple[Session, datetime | None]]:
        """Each new row's session and moment. It follows a round logged by hand that is above it."""
        pairs = self.plan.comparison.pairs
        above: dict[date | None, int] = {}
        new = {}
        for row, (day, _) in enumerate(self.plan.rounds):
            if row in pairs:
                above[day] = max(pairs[row], 0)
            else:
                new[row] = day, above.get(day, 0)
        known = places_in_evening(self.group, {pk for _, pk in new.values() if pk})
        sessions = sessions_for(self.group, (day for day, _ in new.values()), self.staging.store)
        return {
            row: known[pk] if pk in known and known[pk][0].date == day else (sessions[day], None)
            for row, (day, pk) in new.items()
        }

    def _names(self) -> list[str]:
        """A new group gets all of an export's players, in order, even those with no rounds."""
        renamed = {match.given: match.name for match in self.plan.matches}
        roster = self.plan.reading.roster if self.group.hidden else []
        rounds = [*self.rounds, *(each.after for each in self.updates)]
        tables = dict.fromkeys(each.outcome.players for each in rounds)
        played = (name for table in tables for name in table)
        return list(dict.fromkeys([*(renamed.get(name, name) for name in roster), *played]))

    def _titles(self) -> Iterator[tuple[int, Championship]]:
        """Each round's index and championship. Undoing knows these by their `created_at`."""
        rules, number = usual_rules(self.group).to_dict(), 0
        for name, terms, indexes in self.plan.reading.titles:
            if all(self.plan.memory.added[index] for index in indexes):
                number += 1
                title = Championship(
                    group=self.staging.store,
                    number=number,
                    rule=terms.rule.value,
                    target=terms.target,
                    ties=terms.ties.value,
                    rules=rules,
                    created_at=self.record.at,
                )
                with in_english():  # as the CSV was written
                    title.name = "" if name == str(title) else name
                yield from ((index, title) for index in indexes)
