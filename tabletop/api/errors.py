"""Whatever goes wrong in the API, the answer is `{error: {code, message}}`."""

import logging
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import AuthenticationError, HttpError, ValidationError

from rules.values.refusal import Refusal
from tabletop.hosting import outages
from tabletop.live.sockets import server_error, too_large

logger = logging.getLogger(__name__)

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


def explain(request: HttpRequest, error: Any) -> HttpResponse:
    return _response(_as_refusal(error))


@csrf_exempt
def no_route(request: HttpRequest) -> HttpResponse:
    return _response(Refusal("no_route", "There is no such route. See /api/v1/openapi.json."))


def wrong_method_as_json(get_response: Handler) -> Handler:
    """Middleware, because Ninja answers a wrong method in plain text before any handler is asked."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED and request.path.startswith("/api/"):
            allowed = response["Allow"]
            response = _response(Refusal("wrong_method", f"This route takes {allowed}."))
            response["Allow"] = allowed
        return response

    return middleware


def _response(refusal: Refusal) -> HttpResponse:
    response = JsonResponse({"error": refusal.as_json()}, status=_STATUS.get(refusal.code, 422))
    if response.status_code == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _as_refusal(error: BaseException) -> Refusal:
    match error:
        case Refusal():
            return error
        case AuthenticationError():
            return Refusal("unauthorized", "Send a token: Authorization: Bearer TOKEN.")
        case Http404():
            return Refusal("no_seat", "There is no such campaign or invite, or you have no seat there.")
        case RequestDataTooBig():
            return too_large()
        case TooManyFieldsSent():
            return Refusal("malformed", "That has too many parameters.")
        case ValidationError():
            field, complaint = error.errors[0]["loc"][-1], error.errors[0]["msg"]
            return Refusal("malformed", f"{field}: {complaint}.", field=str(field))
        case HttpError(__cause__=Refusal() as cause):
            return cause
    logger.error("An API request failed", exc_info=error)
    if isinstance(error, OperationalError):
        return outages.refusal(error)
    return server_error()
