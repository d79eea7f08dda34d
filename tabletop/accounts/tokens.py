"""API tokens for accounts."""

import secrets

from django.db import transaction

from tabletop.accounts.codes import digest
from tabletop.accounts.models import AccountToken, User
from tabletop.accounts.names import clean_name


def new_token() -> str:
    # The prefix keeps a token from starting with a dash, and lets people recognise one.
    return f"tt_{secrets.token_urlsafe(32)}"


@transaction.atomic
def token_for_gm(name: str) -> str:
    """A new token for this account, which is created or made a GM's if need be."""
    name = clean_name(name)
    user = User.objects.named(name) or User.objects.create_user(name)
    user.is_gm = True
    user.save(update_fields=["is_gm"])
    token = new_token()
    AccountToken.objects.create(user=user, digest=digest(token))
    return token


def owner_of(token: str) -> User | None:
    return User.objects.filter(tokens__digest=digest(token)).first()
