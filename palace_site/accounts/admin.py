from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest

from palace_site.accounts.models import Token, User

admin.site.site_header = admin.site.site_title = "Palace admin"
admin.site.register(User, UserAdmin)


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin[Token]):
    list_display = ["user", "ending", "scope", "created_at"]
    readonly_fields = ["user", "ending", "scope", "created_at"]
    search_fields = ["user__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
