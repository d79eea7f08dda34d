"""Whatever goes wrong in the API, the answer is `{error: {code, message}}`."""

import logging
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import AuthenticationError, HttpError, ValidationError

from rules.values.refusal import Refusal
from tabletop.api.responses import refusing
from tabletop.hosting import outages
from tabletop.live.sockets import server_error, too_large

logger = logging.getLogger(__name__)


def explain(request: HttpRequest, error: Any) -> HttpResponse:
    return refusing(_as_refusal(error))


@csrf_exempt
def no_route(request: HttpRequest) -> HttpResponse:
    return refusing(Refusal("no_route", "There is no such route. See /api/v1/openapi.json."))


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
