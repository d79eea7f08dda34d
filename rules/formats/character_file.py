"""A character as a file. Every version that was ever written must stay readable."""

import json
from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import JsonValue

from rules.core.characters import Character
from rules.core.view import View
from rules.engine.forms import fields_of
from rules.formats.decoding import decoded
from rules.formats.json_files import parsed
from rules.ui.forms import Field
from rules.values.model import Id, Value
from rules.values.refusal import Refusal
from rules.values.validation import validated

FORMAT = "tabletop-character"
VERSION = 1

Kind = Literal["pc", "npc"]


class _Portrait(Value):
    media_type: str = ""
    base64: str


class _Version1(Value):
    game: Id
    kind: Kind
    sheet: dict[str, Any]
    portrait: _Portrait | None = None


@dataclass(frozen=True)
class CharacterFile:
    game: str
    kind: str
    sheet: dict[str, JsonValue]
    portrait: bytes | None = None


def sheet_of(view: View, character: Character) -> dict[str, JsonValue]:
    """The fields that the seat sees of a character in its view."""
    return _parts(fields_of(view, character))


def _parts(field: Field) -> dict[str, JsonValue]:
    return {child.name: _value(child) for child in field.children}


def _value(field: Field) -> JsonValue:
    if field.control == "list":
        return [{"id": item.name, **_parts(item)} for item in field.children]
    if field.control in ("group", "track"):
        return _parts(field)
    value: JsonValue = list(field.value) if isinstance(field.value, tuple) else field.value
    return value


def write(file: CharacterFile) -> bytes:
    data: dict[str, JsonValue] = {
        "format": FORMAT,
        "version": VERSION,
        "game": file.game,
        "kind": file.kind,
        "sheet": file.sheet,
    }
    if file.portrait:
        data["portrait"] = {"media_type": "image/webp", "base64": b64encode(file.portrait).decode()}
    # In ASCII, with escapes, since UTF-8 that is rich in symbols can be taken for another encoding.
    return f"{json.dumps(data, indent=2)}\n".encode()


def read(content: bytes) -> CharacterFile:
    """Checks all but the sheet, which is for its game to judge."""
    data = parsed(decoded(content))
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise Refusal("not_a_character", "That is not a character file. Choose one exported from a sheet.")
    version = data.pop("version", None)
    if version == str(VERSION):
        version = VERSION
    if isinstance(version, bool) or not isinstance(version, int | float) or version < 1:
        raise Refusal("invalid", "The file’s “version” must be a number, 1 or more.", field="version")
    if version > VERSION:
        raise Refusal(
            "newer_version",
            f"That file is from a newer version of Tabletop: this server reads format {VERSION} only. "
            "Ask the host to update.",
        )
    file = validated(_Version1, data)
    portrait = _image(file.portrait) if file.portrait else None
    return CharacterFile(file.game.strip().lower(), file.kind, file.sheet, portrait)


def _image(portrait: _Portrait) -> bytes:
    try:
        return b64decode("".join(portrait.base64.split()), validate=True)
    except ValueError:
        raise Refusal("invalid", "The file’s portrait is damaged.", field="portrait") from None
