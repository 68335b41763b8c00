from contextlib import suppress
from typing import Any

from django import forms
from django.contrib.auth.forms import (
    AuthenticationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UserCreationForm,
)
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.common.editing import EditForm
from palace_site.accounts.models import Scope, User
from palace_site.privacy import with_contact

EMAIL_HELP = gettext_lazy("Optional. Used only to reset a forgotten password.")


class SignupForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {
            "username": gettext_lazy("Shown beside your bots. Letters, digits and @ . + - _ only."),
            "email": EMAIL_HELP,
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].label = _("Password again")
        self.fields["password2"].help_text = ""


class LoginForm(AuthenticationForm):
    def get_invalid_login_error(self) -> forms.ValidationError:
        """Only someone who knows its password learns that an account is suspended."""
        with suppress(User.DoesNotExist):
            user = User.objects.get_by_natural_key(self.cleaned_data["username"])
            if not user.is_active and user.check_password(self.cleaned_data["password"]):
                return forms.ValidationError(
                    with_contact(_("This account is suspended. Ask whoever runs this site why."))
                )
        return super().get_invalid_login_error()


class PasswordForm(forms.Form):
    """For what someone who finds the phone unlocked must not be able to do."""

    password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: QueryDict | None, user: User, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(EditForm, PasswordForm):
    """Whoever sets the address can reset the password, so setting it takes the password."""

    email = forms.EmailField(
        label=gettext_lazy("Email address"), max_length=254, required=False, help_text=EMAIL_HELP
    )
    field_order = ["email", "password"]

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data, user, initial={"email": user.email})
        self.fields["password"].help_text = _("Needed to change the address.")

    def save(self) -> None:
        self.user.email = self.cleaned_data["email"]
        self.user.save(update_fields=self.changes)


class TokenForm(forms.Form):
    scope = forms.ChoiceField(
        label=gettext_lazy("A new token can"),
        choices=Scope.choices,
        initial=Scope.ARENA,
        required=False,
        widget=forms.RadioSelect,
    )

    def clean_scope(self) -> str:
        return self.cleaned_data["scope"] or Scope.ARENA


class ResetPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    """Offers to revoke the user's tokens, which a new password does not stop."""

    revokes_unless_told = True

    def __init__(self, user: User | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        if user and (count := user.tokens.count()):  # a bad reset link names no user
            self.fields["revoke_tokens"] = forms.BooleanField(
                label=ngettext(
                    "Revoke my %(count)s API token too", "Revoke my %(count)s API tokens too", count
                )
                % {"count": count},
                initial=self.revokes_unless_told,
                required=False,
                help_text=_(
                    "Tick this if someone else may have used your account. "
                    "Tokens keep working after a password change."
                ),
            )

    @transaction.atomic
    def save(self, commit: bool = True) -> User:
        if self.cleaned_data.get("revoke_tokens"):
            self.user.tokens.all().delete()
        user: User = super().save(commit)
        return user


class ChangePasswordForm(ResetPasswordForm, PasswordChangeForm):
    revokes_unless_told = False
