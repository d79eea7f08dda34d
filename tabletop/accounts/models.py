from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.urls import reverse

from rules.values import limits
from tabletop.accounts.codes import CODE_LENGTH, new_code
from tabletop.accounts.names import fold


class UserManager(BaseUserManager["User"]):
    def named(self, name: str) -> "User | None":
        return self.filter(folded_name=fold(name)).first()

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save()
        return user


class User(AbstractBaseUser):
    """An account. Players do not need one: a guest's seat is held by their browser."""

    username = models.CharField("name", max_length=limits.NAME, unique=True)
    # Folded here because SQLite ignores case in ASCII only.
    folded_name = models.TextField(unique=True, editable=False)
    # May create campaigns. Being a GM *of* a campaign is a matter of the seat.
    is_gm = models.BooleanField(default=False)
    # Decides who else gets a GM account.
    is_host = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.username)
        super().save(*args, **kwargs)


class AccountToken(models.Model):
    """An API token that acts as every seat of its account."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Token of {self.user}"


class Welcome(models.Model):
    """A link that makes one GM account, and is deleted as it does so."""

    code = models.CharField(max_length=CODE_LENGTH, default=new_code, unique=True)
    makes_host = models.BooleanField(default=False)
    expires = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ("-id",)
        constraints = (
            # Processes that start together would otherwise each make one.
            models.UniqueConstraint(
                fields=("makes_host",), condition=models.Q(makes_host=True), name="one_link_for_the_host"
            ),
        )

    def __str__(self) -> str:
        return "Link for the host" if self.makes_host else "Link for a GM"

    def get_absolute_url(self) -> str:
        return reverse("accounts:welcome", args=[self.code])


class Submission(models.Model):
    """A form that was posted a moment ago, and the key of what it made."""

    key = models.CharField(primary_key=True, max_length=64)
    made = models.CharField(max_length=64)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Submission at {self.created}"


class Policy(models.Model):
    """What the host has decided for the whole server. There is at most one row."""

    open_sign_up = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "Sign-up is open" if self.open_sign_up else "Sign-up is closed"
