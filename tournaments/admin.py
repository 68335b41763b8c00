from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from bots.admin import ReadOnly
from tournaments.models import Block, Entrant, Fault, Pairing, Rung, Status, Tournament
from tournaments.services import lifecycle


class EntrantInline(ReadOnly, admin.TabularInline[Entrant, Tournament]):
    model = Entrant


@admin.register(Tournament)
class TournamentAdmin(ReadOnly, admin.ModelAdmin[Tournament]):
    list_display = ["name", "kind", "status", "organiser", "games_played", "games_planned"]
    list_filter = ["kind", "status"]
    list_select_related = ["organiser"]
    search_fields = ["name", "organiser__username"]
    inlines = [EntrantInline]
    actions = ["cancel"]

    @admin.action(description="Cancel the selected tournaments", permissions=["delete"])
    def cancel(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        ended = sum(lifecycle.end(tournament, Status.CANCELLED) for tournament in tournaments)
        self.message_user(request, f"{ended} cancelled.")


@admin.register(Block)
class BlockAdmin(ReadOnly, admin.ModelAdmin[Block]):
    list_display = ["tournament", "index", "played", "holder", "claims", "strikes", "last_error"]
    list_filter = ["played"]
    ordering = ["-id"]


@admin.register(Fault)
class FaultAdmin(ReadOnly, admin.ModelAdmin[Fault]):
    list_display = ["entrant", "group", "games"]


@admin.register(Rung)
class RungAdmin(ReadOnly, admin.ModelAdmin[Rung]):
    list_display = ["bot", "version"]


@admin.register(Pairing)
class PairingAdmin(ReadOnly, admin.ModelAdmin[Pairing]):
    list_display = ["tournament", "first", "second"]
