"""Making an account, which may take an invitation."""

from collections.abc import Callable
from uuid import UUID

from django.conf import settings
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.common.forms import posted, refusal_into
from palace_site.accounts.forms import SignupForm
from palace_site.accounts.models import Invitation, User
from palace_site.privacy import with_contact
from tournaments.classes.access import link_holder, links_admit_newcomers
from tournaments.classes.services import roster

SESSION_KEY = "invitation"
SPENT = gettext_lazy(
    "That invitation has been used up or revoked, or has expired. "
    "Ask whoever runs this site for another."
)


def may_sign_up(request: HttpRequest) -> bool:
    return bool(settings.SIGNUP_OPEN or _invitation(request).exists())


@require_safe
@never_cache
def follow_invitation(request: HttpRequest, secret: str) -> HttpResponse:
    """It uses no place, since a chat app may open the link first."""
    if request.user.is_authenticated:
        return redirect("accounts:account")
    if settings.SIGNUP_BY_INVITATION:
        if not (invitation := _open_invitations().filter(secret=secret).first()):
            raise PermissionDenied(with_contact(str(SPENT)))
        request.session[SESSION_KEY] = invitation.secret
    return redirect("accounts:signup")


@require_http_methods(["GET", "HEAD", "POST"])
def signup(request: HttpRequest) -> HttpResponse:
    if not may_sign_up(request):
        raise PermissionDenied(_why_closed(request))
    form = SignupForm(posted(request))
    if form.is_valid():
        with refusal_into(form):
            _register(request, form, lambda user: _take_a_place(request))
            onward = request.GET.get("next", "")
            safe = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
            return redirect(onward if safe else settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/signup.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
def join_class(request: HttpRequest, student_id: UUID) -> HttpResponse:
    """A student's unused link stands in for an invitation, and is used up with the sign-up."""
    if not links_admit_newcomers():
        raise PermissionDenied(_why_closed(request))
    onward = reverse("classes:join", args=[student_id])
    if request.user.is_authenticated or not (student := link_holder(request, student_id)):
        return redirect(onward)
    form = SignupForm(posted(request))
    if form.is_valid():
        with refusal_into(form):
            _register(request, form, lambda user: roster.join(user, student))
            return redirect(student.course)
    return render(request, "accounts/signup.html", {"form": form, "onward": onward})


def _register(request: HttpRequest, form: SignupForm, admit: Callable[[User], None]) -> None:
    """And sign in. If `admit` raises, no account is made."""
    user = form.save(commit=False)  # hashes the password, which is slow, outside the transaction
    try:
        with transaction.atomic():
            user.save()
            admit(user)
    except IntegrityError:
        raise ValidationError({"username": _("Someone has just taken that name.")}) from None
    request.session.pop(SESSION_KEY, None)
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def _take_a_place(request: HttpRequest) -> None:
    if not (settings.SIGNUP_OPEN or _invitation(request).update(used=F("used") + 1)):
        raise PermissionDenied(_why_closed(request))


def _open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(used__lt=F("places"), expires_at__gt=timezone.now())


def _invitation(request: HttpRequest) -> QuerySet[Invitation]:
    """The one that this browser has followed, if it is still good."""
    if not settings.SIGNUP_BY_INVITATION:
        return Invitation.objects.none()
    return _open_invitations().filter(secret=request.session.get(SESSION_KEY, ""))


def _why_closed(request: HttpRequest) -> str:
    if not settings.SIGNUP_BY_INVITATION:
        return with_contact(_("Sign-up is closed. Ask whoever runs this site for an account."))
    if SESSION_KEY in request.session:
        return with_contact(str(SPENT))
    return with_contact(_("Sign-up is by invitation. Ask whoever runs this site for one."))
