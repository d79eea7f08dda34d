"""Getting lines and pictures out of a zip that anything may have happened to."""

import codecs
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from rules.refusal import Refusal
from rules.registry import GAMES
from rules.words import clipped
from tabletop.archives import format, pictures

M = TypeVar("M", bound=BaseModel)

# A line or a picture is held in memory whole.
LARGEST_ITEM = 20 * 1024 * 1024
_ENCRYPTED = 0x1
_BROKEN_ZIP = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


def damaged(cause: str) -> Refusal:
    return Refusal("damaged", f"This archive is damaged: {cause}. Use another copy, or export it again.")


def too_large() -> Refusal:
    return Refusal("limit", f"This archive is over the limit of {format.MOST_MEGABYTES} MB unpacked.")


def unknown(what: str) -> Refusal:
    return Refusal(
        "newer",
        f"This archive has {what}, which this server does not know. "
        "It may come from a newer Tabletop: ask the host to update this one.",
    )


def _foreign(cause: str) -> Refusal:
    return Refusal("foreign", f"This is not a Tabletop campaign archive: {cause}.")


def checked(model: type[M], data: object, place: str) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        field = clipped(".".join(map(str, first["loc"])), 60)
        if first["type"] == "extra_forbidden":
            raise unknown(f"a field “{field}” in {place}") from None
        raise damaged(f"{place} has a bad {f'“{field}”' if field else 'value'} ({first['msg']})") from None


@contextmanager
def opened(file: Path) -> Iterator["Archive"]:
    try:
        zipped = ZipFile(file)
    except _BROKEN_ZIP:
        with file.open("rb") as stream:
            starts_as_a_zip = stream.read(2) == b"PK"
        raise damaged("part of it is missing") if starts_as_a_zip else _foreign("it is not a zip") from None
    with zipped:
        yield Archive(zipped)


class Archive:
    def __init__(self, zipped: ZipFile) -> None:
        self._zipped, self._files, self._bytes_read = zipped, _contents(zipped), 0
        # The zip module reads no further than a file's declared size, so this sum cannot be cheated.
        self._size = sum(file.file_size for file in self._files.values())
        if self._size > format.MOST_BYTES:
            raise too_large()
        self.manifest = self._manifest()

    @property
    def percent_read(self) -> int:
        return 100 * self._bytes_read // self._size

    def lines(self, name: str, model: type[M], campaign_id: str) -> Iterator[tuple[str, M]]:
        """Each line and where it is, with its pictures named as the new campaign's."""
        old, new = f"{self.manifest.campaign.id}/", f"{campaign_id}/"
        for number, line in enumerate(self._pieces(name, by_line=True), 1):
            if not line.strip():
                continue
            place = f"line {number} of {name}"
            try:
                data = from_json(line.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
                if old.encode() in line or rb"\u0000" in line:
                    data = _rehomed(data, old, new)
            except ValueError:
                raise damaged(f"{place} cannot be read") from None
            yield place, checked(model, data, place)

    def pictures(self) -> Iterator[tuple[str, bytes]]:
        for path in self._files:
            name = path.removeprefix(format.PICTURES)
            if name != path and pictures.FILE_NAME.fullmatch(name):
                content = b"".join(self._pieces(path))
                if not pictures.is_sound(content):
                    raise damaged(f"{path} is not a whole picture")
                yield name, content

    def _manifest(self) -> format.Manifest:
        try:
            data = json.loads(b"".join(self._pieces(format.MANIFEST)))
        except (ValueError, RecursionError):
            raise damaged(f"{format.MANIFEST} cannot be read") from None
        if not isinstance(data, dict) or data.get("format") != format.FORMAT:
            raise _foreign(f"its {format.MANIFEST} is another program’s")
        version = data.get("version")
        if isinstance(version, int) and version > format.VERSION:
            raise Refusal(
                "newer",
                f"This archive is from a newer Tabletop: it is version {clipped(str(version), 10)}, and this "
                f"server reads up to {format.VERSION}. Ask the host to update it.",
            )
        manifest = checked(format.Manifest, data, format.MANIFEST)
        if manifest.campaign.game not in GAMES:
            raise unknown(f"a game “{manifest.campaign.game}”")
        return manifest

    def _pieces(self, name: str, *, by_line: bool = False) -> Iterator[bytes]:
        file = self._files.get(name)
        if file is None:
            raise damaged(f"{name} is missing")
        if file.flag_bits & _ENCRYPTED:
            raise Refusal("unreadable", "This zip has a password. Unzip it, and zip it again without one.")
        # Other methods can unpack a few bytes into gigabytes in one read.
        if file.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refusal(
                "unreadable", "This zip is compressed in an unusual way. Zip it again with Deflate."
            )
        try:
            with self._zipped.open(file) as stream:
                while piece := (stream.readline if by_line else stream.read)(LARGEST_ITEM + 1):
                    if len(piece) > LARGEST_ITEM:
                        raise Refusal("limit", f"{name} has an item over the limit of 20 MB.")
                    self._bytes_read += len(piece)
                    yield piece
        except Refusal:
            raise
        except _BROKEN_ZIP:
            raise damaged(f"{name} cannot be unpacked") from None


def _contents(zipped: ZipFile) -> dict[str, ZipInfo]:
    """By their paths from the manifest's folder, which is not the top one if someone zipped it again."""
    files = {file.filename.replace("\\", "/"): file for file in zipped.infolist()}
    manifests = [path for path in files if path.rpartition("/")[2] == format.MANIFEST]
    if not manifests:
        nested = any(path.lower().endswith(".zip") for path in files)
        raise _foreign("it holds another zip, so try that one" if nested else f"it has no {format.MANIFEST}")
    if len(manifests) > 1:
        raise _foreign(f"it has more than one {format.MANIFEST}, so zip one campaign at a time")
    top = manifests[0].removesuffix(format.MANIFEST)
    return {path.removeprefix(top): file for path, file in files.items() if path.startswith(top)}


def _rehomed(value: Any, old: str, new: str) -> Any:
    """A picture's name starts with its campaign's id, in documents, in changes and in orders alike."""
    if isinstance(value, dict):
        return {_rehomed(name, old, new): _rehomed(item, old, new) for name, item in value.items()}
    if isinstance(value, list):
        return [_rehomed(item, old, new) for item in value]
    if isinstance(value, str):
        if "\0" in value:
            raise ValueError("No database stores this character")
        if value.startswith(old) and value.removeprefix(old).isalnum():
            return new + value.removeprefix(old)
    return value
