from django.contrib.sessions.backends import db as django_sessions
from django.contrib.sessions.models import Session
from django.utils import timezone

from palace_site.sessions import SessionStore


def test_a_session_that_django_stored_is_read_until_it_expires(db):
    stored = django_sessions.SessionStore()
    stored["player"] = "Ann"
    stored.save()
    assert SessionStore(stored.session_key).get("player") == "Ann"
    Session.objects.update(expire_date=timezone.now())
    expired = SessionStore(stored.session_key)
    assert (expired.get("player"), expired.session_key) == (None, None)
