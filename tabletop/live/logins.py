"""A socket outlives the request that let it in, so signing out has to be noticed afterwards."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.contrib.sessions.models import Session

from tabletop.accounts.models import User


@dataclass(frozen=True)
class Login:
    session: str = field(repr=False)
    # The account's id and its password's hash. A guest has neither.
    account: tuple[int, str] | None = field(repr=False)


def ended(logins: Collection[Login]) -> set[Login]:
    """Those whose session is gone, or whose password has changed."""
    sessions = Session.objects.filter(pk__in={login.session for login in logins})
    users = User.objects.filter(pk__in={login.account[0] for login in logins if login.account})
    keys, accounts = set(sessions.values_list("pk", flat=True)), {None, *users.values_list("pk", "password")}
    return {login for login in logins if login.session not in keys or login.account not in accounts}
