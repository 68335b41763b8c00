"""Editing a name that the site gave, which is stored in English and worded for each reader."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings

from games.common.languages import in_english, in_every_language


class UsualNameField(forms.CharField):
    """`usual` words the name. It is known again in any language, since a page may be an old one."""

    def __init__(self, usual: Callable[[], str], **options: Any) -> None:
        super().__init__(**options)
        self.usual = usual

    def prepare_value(self, value: Any) -> Any:
        with in_english():
            english = self.usual()
        return self.usual() if value == english else value

    def to_python(self, value: Any) -> str | None:
        typed, usual = super().to_python(value), in_every_language(self.usual)
        return usual[settings.LANGUAGE_CODE] if typed in usual.values() else typed
