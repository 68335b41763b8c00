from concurrent.futures import ThreadPoolExecutor

from drf_spectacular.views import SpectacularAPIView

from palace_site import schema


def test_the_schema_is_made_once_however_many_ask_together(rf):
    def ask(view):
        return view.as_view()(rf.get("/api/v1/schema/?format=json"))

    schema._rendered.cache_clear()
    with ThreadPoolExecutor(4) as threads:
        replies = list(threads.map(ask, [schema.SchemaView] * 4))
    assert schema._rendered.cache_info().misses == 1
    usual = ask(SpectacularAPIView).render()
    assert [(reply.content, reply.headers) for reply in replies] == [
        (usual.content, usual.headers)
    ] * 4
