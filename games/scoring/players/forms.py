"""Choosing a player's face, saying who you are, and renaming and merging players."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from games.colours import PALETTE, colour_name
from games.common.editing import EditForm
from games.models import Player
from games.names import MAX_NAME


class FaceForm(EditForm):
    SUGGESTIONS = "🦊🐸🐙🦉🐼🦄🐝🦖🍕🌵🎸👻🤡💩"

    colour = forms.ChoiceField(choices=lambda: [(name, colour_name(name)) for name in PALETTE])
    emoji = forms.CharField(
        label=gettext_lazy("Emoji"),
        required=False,
        help_text=gettext_lazy("Any one emoji. Leave it empty to show an initial."),
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, *args: Any, player: Player, **kwargs: Any) -> None:
        super().__init__(*args, initial={"colour": player.colour, "emoji": player.emoji}, **kwargs)
        self.player = player

    def swatches(self) -> list[dict[str, str]]:
        """Their face in each colour, and the first other player who wears that colour."""
        player = self.player
        others = player.group.players.filter(archived=False).exclude(pk=player.pk)
        wearers = dict(others.reverse().values_list("colour", "name"))
        own = {"name": player.name, "emoji": player.emoji}
        return [
            own | {"colour": name, "label": colour_name(name), "wearer": wearers.get(name, "")}
            for name in PALETTE
        ]


class MeForm(forms.Form):
    player = forms.UUIDField(required=False)  # none means nobody


class RenameForm(EditForm):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_NAME)


class MergeForm(forms.Form):
    into = forms.ModelChoiceField(
        Player.objects.none(),
        label=gettext_lazy("Is the same person as"),
        to_field_name="uuid",
        help_text=gettext_lazy("All their rounds move to that player. This cannot be undone."),
    )

    def __init__(self, *args: Any, player: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = player.group.players.exclude(pk=player.pk)
        self.fields["into"].queryset = others  # type: ignore[attr-defined]
