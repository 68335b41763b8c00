"""What is imported, stored and exported does not depend on anyone's language."""

import json

import pytest
from django.urls import reverse
from django.utils import translation

from games.common.log import worded
from games.transfer.exports.writing import export_csv, export_json
from games.transfer.imports.services.importing import undo_import
from tests.support import nights
from tests.support.groups import champions, log, phone, start
from tests.support.imports import bring, losers, marks, names, restored


def paste(client, group, lines, language):
    url, text = reverse("imports:start", args=[group.pk]), lines.replace(" / ", "\n")
    return client.post(url, {"text": text}, follow=True, headers={"Accept-Language": language})


def press(client, preview, action, language, answers=None):
    data = {"action": action, "seal": preview.context["plan"].seal}
    data |= {f"answer:{key}": value for key, value in (answers or {}).items()}
    headers = {"Accept-Language": language}
    return client.post(preview.request["PATH_INFO"], data, follow=True, headers=headers)


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_an_export_and_its_name_are_the_same_in_every_language(group, kind):
    with translation.override("de"):
        log(group, "Ann", start(group, target=1))
        night = nights.start(group)
        nights.play(night)
        group.championships.update(name="")
        bring(group, marks("AB", "2020-01-13"))
    client, url = phone(group, "view"), reverse(f"imports:export-{kind}", args=[group.pk])
    replies = [client.get(url, headers={"Accept-Language": c}) for c in ("en", "de", "es", "fr")]
    assert len({(each.content, each["Content-Disposition"]) for each in replies}) == 1
    if kind == "csv":
        assert "Championship 1," in replies[0].text
        assert "Championship 2 (at several tables)," in replies[0].text
    else:
        last = json.loads(replies[0].content)["changes"][-1]
        assert last.keys() == {"at", "by", "text", "round"}
        assert last["text"] == "Imported 2 rounds from scores.csv."


def test_an_unnamed_championship_comes_back_unnamed(group):
    log(group, "Ann", start(group, target=1))
    with translation.override("fr"):
        again = restored(export_csv(group))
    assert [each.name for each in again.championships.all()] == [""]


def test_a_change_of_title_previewed_in_one_language_is_imported_in_another(admin, group):
    title = start(group, target=1)
    log(group, "Ann", title)
    asking = paste(admin, group, marks("B", group.today()), "de")
    preview = press(admin, asking, "update", "de", {"corrections": "update"})
    assert any("Meisterschaft 1" in each for each in preview.context["reading"].warnings)
    assert "1 manche mise à jour." in press(admin, preview, "import", "fr").text
    assert (losers(group), champions(title)) == ("Bo", ["Ann", "Cy"])


def test_who_else_sat_outlasts_a_change_of_language(admin, group):
    asking = paste(admin, group, "Perdedor / Ann / Bo / Ann", "es")
    preview = press(admin, asking, "update", "es", {"also": "Di y Ed"})
    press(admin, preview, "import", "en")
    assert set(names(group)) == {"Ann", "Bo", "Di", "Ed"}


def test_pasted_cells_and_their_log_are_worded_when_shown(admin, group):
    press(admin, paste(admin, group, marks("AB"), "de"), "import", "de")
    record = group.imports.get()
    assert b'"source":"Pasted cells"' in export_json(group)
    with translation.override("de"):
        undo_import(record)
    undone, imported = group.changes.all()[:2]
    assert undone.text == "Undid the import of Pasted cells: 2 rounds removed."
    with translation.override("es"):
        assert worded(imported) == "Se importaron 2 rondas de Celdas pegadas."
        assert worded(undone).endswith("Celdas pegadas: 2 rondas eliminadas.")
