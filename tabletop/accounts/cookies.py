"""Browsers share cookies between the ports of one host name, so each server names its own."""

from collections.abc import Callable, Mapping

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]

MOST_TRIED = 50


def session_key_in(cookies: Mapping[str, str]) -> str | None:
    """Without this server's cookie, a session of its own under an earlier name will do.

    That is plain `sessionid`, or the name that it had before its data folder was moved.
    """
    if key := cookies.get(settings.SESSION_COOKIE_NAME):
        return key
    keys = [key for name, key in cookies.items() if name.startswith("sessionid") and key.isalnum()]
    if not keys:
        return None
    ours = Session.objects.filter(pk__in=keys[:MOST_TRIED])
    return ours.order_by("-expire_date").values_list("pk", flat=True).first()


def send_session_cookie(session: SessionBase, response: HttpResponseBase) -> None:
    response.set_cookie(
        settings.SESSION_COOKIE_NAME,
        session.session_key or "",
        max_age=session.get_expiry_age(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def adopt_earlier_cookies(get_response: Handler) -> Handler:
    """Carries a session over to this server's cookie. The earlier one stays, as another server may use it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if "csrftoken" in request.COOKIES:
            request.COOKIES.setdefault(settings.CSRF_COOKIE_NAME, request.COOKIES["csrftoken"])
        key = session_key_in(request.COOKIES)
        if key is None or settings.SESSION_COOKIE_NAME in request.COOKIES:
            return get_response(request)
        request.COOKIES[settings.SESSION_COOKIE_NAME] = key
        response = get_response(request)
        if settings.SESSION_COOKIE_NAME not in response.cookies:
            send_session_cookie(request.session, response)
        return response

    return middleware


def renew_aging_cookies(get_response: Handler) -> Handler:
    """Only with a whole page: a reply in the background could put an old cookie in place of a new one."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_page = request.method == "GET" and request.headers.get("Accept", "").startswith("text/html")
        is_aging = getattr(request.session, "is_aging", False)
        if is_page and is_aging and settings.SESSION_COOKIE_NAME not in response.cookies:
            send_session_cookie(request.session, response)
        return response

    return middleware
