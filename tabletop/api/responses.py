"""A refusal as the API's answer. Every request passes through here, so it does without Ninja."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse

from rules.values.refusal import Refusal

Handler = Callable[[HttpRequest], HttpResponse]

_STATUS = {
    "unauthorized": 401,
    "forbidden": 403,
    "no_seat": 404,
    "no_route": 404,
    "wrong_method": 405,
    "too_large": 413,
    "too_fast": 429,
    "server_error": 500,
    "unavailable": 503,
}


def wrong_method_as_json(get_response: Handler) -> Handler:
    """Middleware, because Ninja answers a wrong method in plain text before any handler is asked."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED and request.path.startswith("/api/"):
            allowed = response["Allow"]
            response = refusing(Refusal("wrong_method", f"This route takes {allowed}."))
            response["Allow"] = allowed
        return response

    return middleware


def refusing(refusal: Refusal) -> HttpResponse:
    response = JsonResponse({"error": refusal.as_json()}, status=_STATUS.get(refusal.code, 422))
    if response.status_code == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    return response
