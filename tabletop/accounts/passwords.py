"""Choosing and resetting passwords."""

from axes.utils import reset as unlock
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from tabletop.accounts.models import User


def check_new_password(password: str, user: User) -> None:
    if not password:
        raise ValidationError("Type a password.")
    # A terminal in another encoding yields surrogates, which no browser could send back.
    if any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in password):
        raise ValidationError("That password holds characters that a browser cannot send.")
    validate_password(password, user)


def reset_password(name: str, password: str) -> None:
    """Also signs the account out everywhere, and lifts any lock left by wrong guesses."""
    user = User.objects.named(name)
    if user is None:
        raise ValidationError(f"There is no account named {name!r}.")
    check_new_password(password, user)
    user.set_password(password)
    user.save(update_fields=["password"])
    unlock(username=user.username)
