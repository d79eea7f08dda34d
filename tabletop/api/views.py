"""A seat's view as JSON."""

import json
from functools import cache
from typing import Any

from rules.core.characters import Character
from rules.core.documents import Document, Record, Scene
from rules.core.game import Game
from rules.core.prompts import OpenRoll, Prompt
from rules.core.view import View
from rules.ui.controls import Control
from rules.values.audience import shown_json
from tabletop.screens.shared import prompts


def campaign(view: View) -> dict[str, Any]:
    state = view.state
    return {
        "seat": view.seat,
        "seats": state.seats,
        "options": _document(state.options),
        "scene": _document(state.scene),
        "prepared_scenes": [_document(scene) for scene in state.all(Scene) if not scene.playing],
        "characters": list(map(_document, state.all(Character))),
        "open_rolls": list(map(_document, state.all(OpenRoll))),
        "prompts": [_prompt(view, prompt) for prompt in state.all(Prompt)],
        "records": list(map(_document, state.all(Record))),
    }


@cache
def moves(game: Game, role: str) -> list[dict[str, Any]]:
    return [
        {"name": slug, "description": move.__doc__, "schema": move.model_json_schema()}
        for slug, move in game.moves.items()
        if role in move.by
    ]


def _document(document: Document) -> dict[str, Any]:
    return {**shown_json(document), "kind": document.kind}


def _prompt(view: View, prompt: Prompt) -> dict[str, Any]:
    shown = prompts.shown(view, prompt)
    return _document(prompt) | {"choices": list(map(_choice, shown.offer.controls)) if shown else []}


def _choice(control: Control) -> dict[str, Any]:
    return {
        "label": control.label,
        "move": control.move,
        "args": json.loads(control.args),
        "character": control.character,
    }
