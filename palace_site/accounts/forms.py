from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm

from palace_site.accounts.models import User

EMAIL_HELP = "Optional. Used only to reset a forgotten password."


class SignupForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {
            "username": "Shown beside your bots. Letters, digits and @ . + - _ only.",
            "email": EMAIL_HELP,
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""


class EmailForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["email"]
        help_texts = {"email": EMAIL_HELP}
