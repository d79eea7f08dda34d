"""The JSON API, over the same write path and the same views as the pages."""

from typing import Any

from django.http import Http404, HttpRequest
from ninja import NinjaAPI, Query
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser
from ninja.security import HttpBearer

from rules.core.commands import Command
from rules.core.view import View
from rules.values.audience import Seat
from tabletop.api import errors, schemas, views
from tabletop.campaigns import access
from tabletop.hosting.visitors import address_of
from tabletop.live.sockets import parse
from tabletop.seating import founding, seats
from tabletop.table import log, snapshots, store, threads, write
from tabletop.table.snapshots import Credential, Snapshot

PAGE = 500


class Bearer(HttpBearer):
    """Each route finds out for itself what the token is good for."""

    def authenticate(self, request: HttpRequest, token: str) -> str:
        return token


class Json(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return parse(request.body)


api = NinjaAPI(
    title="Tabletop", version="1", auth=Bearer(), parser=Json(), docs_url=None, urls_namespace="api"
)
for _kind in (Exception, Http404, AuthenticationError, ValidationError, HttpError):
    api.add_exception_handler(_kind, errors.explain)


def _token(request: HttpRequest) -> str:
    return str(getattr(request, "auth", ""))


def _ticket(request: HttpRequest, campaign_id: str) -> Credential:
    return Credential.of(access.seat_for_token(_token(request), campaign_id))


def _seat(snapshot: Snapshot, credential: Credential) -> Seat:
    if seat := snapshot.seat(credential):
        return seat
    raise Http404


@api.post("/campaigns", response=schemas.Founded)
def create_campaign(request: HttpRequest, body: schemas.NewCampaign) -> Any:
    """Create a campaign, with this token's account as its GM."""
    user = access.account_for_token(_token(request))
    seat = founding.create_campaign(user, body.name, body.game, sample=body.sample, starter=body.starter)
    return seat.campaign


@api.post("/invites/{slug:invite}/join", response=schemas.Joined, auth=None)
def join(request: HttpRequest, invite: str, body: schemas.Joining) -> dict[str, str]:
    """Take a player's seat."""
    seats.count_join(invite, address_of(request))
    seat = threads.wait_for_writing(lambda: seats.join(invite, body.name))
    token = threads.wait_for_writing(lambda: seats.token_for_seat(seat))
    return {"token": token, "seat": seat.key, "campaign": seat.campaign_id}


@api.get("/campaigns/{slug:id}", response=schemas.CampaignOut)
def campaign(request: HttpRequest, id: str) -> dict[str, Any]:
    """Everything this seat may see now."""
    credential = _ticket(request, id)
    with snapshots.reading(id) as snapshot:
        snapshot = snapshot.including(store.every_key(id))
    view = View.of(snapshot.game, snapshot.state, _seat(snapshot, credential))
    about = {
        "id": id,
        "name": snapshot.name,
        "game": snapshot.game.slug,
        "epoch": snapshot.epoch,
        "seq": snapshot.seq,
    }
    return about | views.campaign(view)


@api.get("/campaigns/{slug:id}/moves", response=list[dict[str, Any]])
def moves(request: HttpRequest, id: str) -> list[dict[str, Any]]:
    """The moves this seat may use, each with the JSON schema of its arguments."""
    credential = _ticket(request, id)
    with snapshots.reading(id) as snapshot:
        return views.moves(snapshot.game, _seat(snapshot, credential).role)


def _command_schema() -> dict[str, Any]:
    schema = Command.model_json_schema()
    schema["properties"]["args"] = {"type": "object"}
    del schema["$defs"]
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


@api.post("/campaigns/{slug:id}/commands", response=schemas.Events, openapi_extra=_command_schema())
def command(request: HttpRequest, id: str) -> dict[str, Any]:
    """Send a command. The reply has its events, those that this seat may see."""
    credential, body = _ticket(request, id), parse(request.body)
    return {"events": threads.wait_for_writing(lambda: write.submit(credential, body)).as_json()}


@api.get("/campaigns/{slug:id}/events", response=schemas.EventPage)
def events(request: HttpRequest, id: str, after: int = Query(0, ge=0, lt=2**62)) -> dict[str, Any]:  # type: ignore[type-arg]
    """The events after that number which this seat may see, oldest first."""
    credential = _ticket(request, id)
    with snapshots.reading(id) as snapshot:
        seat = _seat(snapshot, credential)
        found, more = log.read_some(snapshot.game, log.events(id, seat).filter(seq__gt=after), PAGE)
    return {"events": [event.as_json(seat) for event in found], "more": more}
