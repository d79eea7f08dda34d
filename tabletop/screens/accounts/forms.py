from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import password_validators_help_texts

from rules.values import limits
from rules.values.refusal import Refusal
from tabletop.accounts.models import User
from tabletop.accounts.names import fold
from tabletop.accounts.throttle import Throttle

# Each one stores a session. Only the right password counts, so nobody else can use them up.
SIGN_INS = Throttle("sign-in", attempts=30, minutes=10)


class RefusableForm(forms.Form):
    """A form whose real checks are made by the function it feeds, which the API calls too."""

    def refuse(self, refusal: Refusal) -> None:
        field = refusal.detail.get("field")
        if field in self.fields:
            # Focus brings the message into view, however far down the page the form is.
            self.fields[field].widget.attrs["autofocus"] = True
        self.add_error(
            field if field in self.fields else None, forms.ValidationError(refusal.message, refusal.code)
        )


def name_field(label: str, help_text: str = "", **attrs: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=help_text,
        error_messages={"required": "Type a name."},
        widget=forms.TextInput({"autocomplete": "off", **attrs}),
    )


class AccountForm(RefusableForm):
    name = name_field("Your name", "You sign in with it.", autocomplete="username")
    password = forms.CharField(
        label="Choose a password",
        help_text=" ".join(password_validators_help_texts()),
        strip=False,
        error_messages={"required": "Type a password."},
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )


class SignInForm(AuthenticationForm):
    username = name_field("Name", autocomplete="username", autofocus=True)

    error_messages = {  # noqa: RUF012
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }

    def clean_username(self) -> str:
        """One spelling for each account, so that changing case does not earn more guesses."""
        typed = self.cleaned_data["username"]
        user = User.objects.named(typed)
        return user.username if user else fold(typed)[: limits.NAME]

    def confirm_login_allowed(self, user: User) -> None:
        super().confirm_login_allowed(user)
        try:
            SIGN_INS.count(str(user.pk))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
