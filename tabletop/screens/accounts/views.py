"""Signing in and up, and the host's page."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache

from rules.values.refusal import Refusal
from tabletop.accounts import setup
from tabletop.accounts.models import User, Welcome
from tabletop.accounts.submissions import already_made, once
from tabletop.accounts.throttle import Throttle
from tabletop.hosting.visitors import address_of
from tabletop.screens.accounts.forms import AccountForm, SignInForm
from tabletop.screens.accounts.links import links_to

SIGN_UPS = Throttle("sign-up", attempts=30, minutes=10)

sign_in = auth_views.LoginView.as_view(
    template_name="accounts/sign_in.html",
    authentication_form=SignInForm,
    extra_context={"sign_up_is_open": setup.sign_up_is_open},
)
sign_out = auth_views.LogoutView.as_view(next_page="campaigns:list")


class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    success_url = reverse_lazy("campaigns:list")
    success_message = "Your password is changed, and your other devices are signed out."


def sign_in_as(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def open_account(request: HttpRequest, draft: Callable[[], User], save: Callable[[User], None]) -> User:
    """The second post of a double click gets the account that the first made, not "that name is taken"."""
    try:
        user = draft()
    except Refusal:
        if made := already_made(request):
            return User.objects.get(pk=made)
        raise

    def make() -> int:
        save(user)
        return user.pk

    return User.objects.get(pk=once(request, make))


def sign_in_if_repeated(request: HttpRequest) -> bool:
    """The browser has dropped the reply that signed it in. Only a post that chose the password counts."""
    made = already_made(request) if "password" in request.POST else None
    if made:
        sign_in_as(request, User.objects.get(pk=made))
    return bool(made)


@never_cache
def welcome(request: HttpRequest, code: str) -> HttpResponse:
    link = setup.open_welcomes().filter(code=code).first()
    if link:
        return _become_gm(request, link)
    if already_made(request) is None:
        return render(request, "accounts/link_used.html", status=404)
    sign_in_if_repeated(request)
    return redirect("campaigns:create")


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if not setup.sign_up_is_open():
        return render(request, "accounts/closed.html", status=403)
    return _become_gm(request, None)


def _become_gm(request: HttpRequest, link: Welcome | None) -> HttpResponse:
    """Make a GM account, or raise the account that is signed in to one."""
    account = request.user if isinstance(request.user, User) else None
    makes_host = link is not None and link.makes_host
    form = AccountForm(request.POST if request.method == "POST" and not account else None)
    # A GM who tries a link out must not use it up.
    needless = account is not None and account.is_gm and not makes_host
    if request.method == "POST" and not needless and (account or form.is_valid()):
        try:
            if link is None:
                SIGN_UPS.count(address_of(request))
            user = open_account(
                request,
                lambda: account or setup.draft_account(**form.cleaned_data, may_claim=makes_host),
                lambda user: setup.make_gm(user, link),
            )
        except Refusal as refusal:
            if account:
                messages.error(request, refusal.message)
            else:
                form.refuse(refusal)
        else:
            sign_in_as(request, user)
            return redirect("campaigns:create")
    context = {"form": form, "makes_host": makes_host, "needless": needless}
    return render(request, "accounts/sign_up.html", context)


@never_cache
@login_required
def host(request: HttpRequest) -> HttpResponse:
    if not (isinstance(request.user, User) and request.user.is_host):
        return render(request, "accounts/host_only.html", status=403)
    if request.method == "POST":
        match request.POST.get("action"):
            case "welcome":
                once(request, lambda: setup.welcome_a_gm().pk)
            case "withdraw":
                Welcome.objects.filter(code=request.POST.get("code", "")).delete()
            case "open" | "close" as action:
                setup.set_sign_up(is_open=action == "open")
        return redirect("accounts:host")
    context = {
        "welcomes": [(link, links_to(link.get_absolute_url())) for link in setup.open_welcomes()],
        "gms": User.objects.filter(is_gm=True).order_by("folded_name"),
        "sign_up_is_open": setup.sign_up_is_open(),
    }
    return render(request, "accounts/host.html", context)
