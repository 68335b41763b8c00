from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

from drf_spectacular.views import SpectacularAPIView

from palace_site import schema


def test_the_schema_is_made_once_however_many_ask_together(rf, monkeypatch):
    def ask(view):
        return view.as_view()(rf.get("/api/v1/schema/?format=json"))

    generator = Mock(wraps=schema.SchemaGenerator)
    monkeypatch.setattr(schema, "SchemaGenerator", generator)
    monkeypatch.setattr(schema, "_made", {})
    with ThreadPoolExecutor(4) as threads:
        replies = list(threads.map(ask, [schema.SchemaView] * 4))
    assert generator.call_count == 1
    usual = ask(SpectacularAPIView).render()
    assert [(reply.content, reply.headers) for reply in replies] == [
        (usual.content, usual.headers)
    ] * 4
