from django.contrib import admin
from django.http import HttpRequest

from bots.play.models import Match


@admin.register(Match)
class MatchAdmin(admin.ModelAdmin[Match]):
    """For finding and deleting games. It leaves out the seed and the choices, which are secret."""

    list_display = ["__str__", "user", "status", "moved_at"]
    list_filter = ["status"]
    list_select_related = ["user"]
    fields = ("user", "names", "rules", "status", "loss", "last_error")
    readonly_fields = fields

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
