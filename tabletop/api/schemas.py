"""The shapes of the API's bodies and replies."""

from typing import Any

from ninja import Schema


class NewCampaign(Schema):
    name: str
    game: str
    sample: bool = False
    starter: str = ""


class Founded(Schema):
    id: str
    invite: str


class Joining(Schema):
    name: str


class Joined(Schema):
    token: str
    seat: str
    campaign: str


class SeatOut(Schema):
    id: str
    name: str
    role: str
    away: bool


class CampaignOut(Schema):
    id: str
    name: str
    game: str
    epoch: str
    seq: int
    seat: SeatOut
    seats: list[SeatOut]
    options: dict[str, Any]
    scene: dict[str, Any]
    prepared_scenes: list[dict[str, Any]]
    characters: list[dict[str, Any]]
    open_rolls: list[dict[str, Any]]
    prompts: list[dict[str, Any]]
    records: list[dict[str, Any]]


class EventOut(Schema):
    seq: int
    kind: str
    text: str
    data: dict[str, Any]
    card: str
    time: str
    typed: bool


class Events(Schema):
    events: list[EventOut]


class EventPage(Events):
    more: bool
