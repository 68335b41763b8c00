"""Signing in, and a user's own page. Django's views do the rest."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import ValidationError
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.common.forms import posted, refusal_as_message
from games.common.idempotency import answers_repeats
from games.common.idempotency.sending import sending_of
from palace_site.accounts.closing import delete_account, holdings_of
from palace_site.accounts.forms import (
    ChangePasswordForm,
    EmailForm,
    LoginForm,
    PasswordForm,
    ResetPasswordForm,
    TokenForm,
)
from palace_site.accounts.models import User
from palace_site.accounts.own_data import archive_of
from palace_site.accounts.signing_up import may_sign_up
from palace_site.accounts.tokens import find_token, issue_token, new_secret


class Login(auth.LoginView):
    form_class = LoginForm
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: object) -> dict[str, object]:
        return super().get_context_data(
            signup_open=may_sign_up(self.request),
            by_invitation=settings.SIGNUP_BY_INVITATION,
            **kwargs,
        )


class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):  # type: ignore[type-arg]
    form_class = ChangePasswordForm
    template_name = "accounts/form.html"
    extra_context = {
        "heading": gettext_lazy("Change your password"),
        "action": gettext_lazy("Change password"),
    }
    success_url = reverse_lazy("accounts:account")
    success_message = gettext_lazy("Your password is changed.")


class AskForReset(SuccessMessageMixin, auth.PasswordResetView):  # type: ignore[type-arg]
    template_name = "accounts/reset.html"
    email_template_name = "accounts/reset_email.txt"
    success_url = reverse_lazy("accounts:login")
    success_message = gettext_lazy("If an account has that address, a link is on its way to it.")

    def get_context_data(self, **kwargs: object) -> dict[str, object]:
        return super().get_context_data(email_on=settings.EMAIL_ON, **kwargs)

    def post(self, request: HttpRequest, *args: str, **kwargs: object) -> HttpResponse:
        if not settings.EMAIL_ON:
            return redirect("accounts:reset")
        return super().post(request, *args, **kwargs)


class SetNewPassword(SuccessMessageMixin, auth.PasswordResetConfirmView):  # type: ignore[type-arg]
    form_class = ResetPasswordForm
    template_name = "accounts/reset_confirm.html"
    success_url = reverse_lazy("accounts:login")
    success_message = gettext_lazy("Your password is set. Sign in with it.")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    user = _signed_in(request)
    form = EmailForm(posted(request), user)
    if form.is_valid():
        form.save()
        messages.success(request, _("Your email address is saved."))
        return redirect("accounts:account")
    context = {"form": form, "tokens": user.tokens.all(), "token_form": TokenForm()}
    return render(request, "accounts/account.html", context)


@answers_repeats
@login_required
@require_POST
@never_cache
def new_token(request: HttpRequest) -> HttpResponse:
    # Shown in the reply itself: a redirect would have to store the secret on the way.
    form, sending = TokenForm(request.POST), sending_of(request)
    secret = new_secret(sending.secret() if sending else None)
    repeat = sending is not None and sending.is_repeat
    with refusal_as_message(request):
        if not form.is_valid():
            raise ValidationError(_("Choose what the token can do."))
        if not repeat:
            issue_token(_signed_in(request), form.cleaned_data["scope"], secret)
        if not (token := find_token(secret)):
            raise ValidationError(
                _("The token that this form made has been revoked. Make another.")
            )
        context = {"secret": secret, "token": token, "repeat": repeat}
        return render(request, "accounts/token.html", context)
    return redirect("accounts:account")


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    get_object_or_404(_signed_in(request).tokens, pk=token_id).delete()
    messages.success(request, _("The token is revoked."))
    return redirect("accounts:account")


@login_required
@require_safe
@never_cache
def download_data(request: HttpRequest) -> FileResponse:
    archive = archive_of(_signed_in(request))
    return FileResponse(archive, as_attachment=True, filename="palace-account.zip")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    user = _signed_in(request)
    form = PasswordForm(posted(request), user)
    if form.is_valid():
        delete_account(user)
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("games:home")
    return render(request, "accounts/delete.html", {"form": form, "holdings": holdings_of(user)})


def _signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user
