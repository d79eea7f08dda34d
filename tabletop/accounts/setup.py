"""How accounts come to be: the first run, the host's links, open sign-up and guests' passwords."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from rules.values.refusal import Refusal
from tabletop.accounts.models import Policy, User, Welcome
from tabletop.accounts.names import clean_name
from tabletop.accounts.passwords import check_new_password

WELCOME_LASTS = timedelta(days=7)


def has_host() -> bool:
    return User.objects.filter(is_host=True).exists()


@transaction.atomic
def first_run_path() -> str | None:
    """The link that creates the host. It stays the same across restarts until it is used."""
    if has_host():
        return None
    welcome, _ = Welcome.objects.get_or_create(makes_host=True)
    return welcome.get_absolute_url()


def welcome_a_gm() -> Welcome:
    return Welcome.objects.create(expires=timezone.now() + WELCOME_LASTS)


def open_welcomes() -> QuerySet[Welcome]:
    return Welcome.objects.filter(Q(expires=None) | Q(expires__gt=timezone.now()))


def sign_up_is_open() -> bool:
    return Policy.objects.filter(open_sign_up=True).exists()


def set_sign_up(*, is_open: bool) -> None:
    Policy.objects.update_or_create(pk=1, defaults={"open_sign_up": is_open})


def draft_account(name: str, password: str, *, may_claim: bool = False) -> User:
    """An account that is checked but not saved, since hashing is too slow to do under the write lock.

    With `may_claim`, a name that `tabletop token` made without a password is taken over.
    """
    name = clean_name(name)
    user = User.objects.named(name)
    if user and (user.has_usable_password() or not may_claim):
        raise _name_taken()
    user = user or User(username=name)
    try:
        check_new_password(password, user)
    except ValidationError as error:
        raise Refusal("invalid", " ".join(error.messages), field="password") from error
    user.set_password(password)
    return user


def save_account(user: User) -> None:
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError as error:
        raise _name_taken() from error


@transaction.atomic
def make_gm(user: User, welcome: Welcome | None) -> None:
    """Save this account as a GM's, using up the link if there is one."""
    if welcome:
        # Of two people who submit the same link at once, only one deletes it.
        deleted, _ = open_welcomes().filter(pk=welcome.pk).delete()
        if not deleted:
            raise Refusal("used", "This link has just been used. Ask the host for another.")
        user.is_host |= welcome.makes_host
    user.is_gm = True
    save_account(user)


def _name_taken() -> Refusal:
    return Refusal("name_taken", "An account already has that name. Choose another.", field="name")
