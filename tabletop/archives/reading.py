"""Getting lines and pictures out of a zip that anything may have happened to."""

import codecs
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, FileIO, RawIOBase
from pathlib import Path
from typing import Any, TypeVar, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from rules.registry import GAMES
from rules.values.refusal import Refusal
from rules.values.words import clipped
from tabletop.archives import format, limits, pictures
from tabletop.caching import MEGABYTE
from tabletop.pictures.storage import FILE_NAME

M = TypeVar("M", bound=BaseModel)

# For the progress bar: a byte of text takes about this many times as long as a byte of a picture.
_TEXT_IS_SLOWER = 8
_BUFFER_BYTES = 256 * 1024
_NOT_MARKS = bytes(byte for byte in range(256) if byte not in b'",[{')
_ENCRYPTED = 0x1
_BROKEN_ZIP = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError, OSError)


def damaged(cause: str) -> Refusal:
    return Refusal("damaged", f"This archive is damaged: {cause}. Use another copy, or export it again.")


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


class _Upload(BufferedReader):
    """The zip module reads the list of files in one piece, however long the zip says that it is."""

    is_being_listed = True

    def read(self, size: int | None = -1, /) -> bytes:
        if self.is_being_listed and size and size > limits.LARGEST_DIRECTORY:
            raise Refusal("limit", "This zip lists more files than any campaign has.")
        return super().read(size)


@contextmanager
def opened(file: Path) -> Iterator["Archive"]:
    with _Upload(FileIO(file)) as upload:
        starts_as_a_zip = upload.read(2) == b"PK"
        try:
            zipped = ZipFile(upload)
        except Refusal:
            raise
        except _BROKEN_ZIP:
            raise (
                damaged("part of it is missing") if starts_as_a_zip else _foreign("it is not a zip")
            ) from None
        upload.is_being_listed = False
        with zipped:
            yield Archive(zipped, file.stat().st_size)


class Archive:
    def __init__(self, zipped: ZipFile, packed: int) -> None:
        self._zipped, self._files, self.bytes_read = zipped, _contents(zipped), 0
        # The zip module reads no further than a file's declared size, so these sums cannot be cheated.
        sizes = {path: file.file_size for path, file in self._files.items() if path != format.PADDING}
        self._size = sum(sizes.values())
        if packed < limits.least_packed(self._size):
            raise Refusal(
                "limit",
                f"This zip would unpack to {self._size // MEGABYTE:,} MB, over the limit for its size. "
                "Use the file just as it was exported.",
            )
        self.manifest = self._manifest()
        self._text = sum(size for path, size in sizes.items() if not path.startswith(format.PICTURES))

    @property
    def percent_read(self) -> int:
        read = self._weighed(self.bytes_read, _TEXT_IS_SLOWER)
        return 100 * read // self._weighed(self._size, _TEXT_IS_SLOWER)

    @property
    def disk_needed(self) -> int:
        """For what has not been read yet."""
        weight = limits.STORED_FOR_A_BYTE
        return self._weighed(self._size, weight) - self._weighed(self.bytes_read, weight)

    def _weighed(self, count: int, text_weight: int) -> int:
        """The archive's first bytes, with text counted several times. Text is read before pictures."""
        return count + min(count, self._text) * (text_weight - 1)

    def lines(self, name: str, campaign_id: str) -> Iterator[tuple[str, Any]]:
        """Where each line is and its JSON, with its pictures named as the new campaign's."""
        old, new, blank = f"{self.manifest.campaign.id}/", f"{campaign_id}/", 0
        for number, line in enumerate(self._pieces(name, limits.LARGEST_ITEM, by_line=True), 1):
            if line.isspace():
                blank += 1
                if blank > limits.BLANK_LINES:
                    raise damaged(f"{name} has over {limits.BLANK_LINES} empty lines")
                continue
            blank = max(0, blank - 1)
            place = f"line {number} of {name}"
            if _has_too_many_values(line):
                raise Refusal(
                    "limit", f"{place.capitalize()} is over the limit of {limits.VALUES_A_LINE:,} values."
                )
            try:
                data = from_json(line.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
                if old.encode() in line or rb"\u0000" in line:
                    data = _rehomed(data, old, new)
            except ValueError:
                raise damaged(f"{place} cannot be read") from None
            yield place, data

    def pictures(self) -> Iterator[tuple[str, bytes]]:
        for path in self._files:
            name = path.removeprefix(format.PICTURES)
            if name != path and FILE_NAME.fullmatch(name):
                content = b"".join(self._pieces(path, limits.LARGEST_ITEM))
                if not pictures.is_sound(content):
                    raise damaged(f"{path} is not a whole picture")
                yield name, content

    def _manifest(self) -> format.Manifest:
        try:
            data = json.loads(b"".join(self._pieces(format.MANIFEST, limits.LARGEST_MANIFEST)))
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

    def _pieces(self, name: str, largest: int, *, by_line: bool = False) -> Iterator[bytes]:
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
            # The zip module finds the end of a line slowly, 512 bytes at a time.
            with BufferedReader(cast(RawIOBase, self._zipped.open(file)), _BUFFER_BYTES) as stream:
                read = stream.readline if by_line else stream.read
                while piece := read(min(largest, file.file_size) + 1):
                    if len(piece) > largest:
                        raise Refusal(
                            "limit", f"{name} has an item over the limit of {largest // MEGABYTE} MB."
                        )
                    self.bytes_read += len(piece)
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


def _has_too_many_values(line: bytes) -> bool:
    """Counted before parsing, by the commas and brackets that are outside its texts."""
    if len(line) <= limits.VALUES_A_LINE:
        return False
    plain = line.replace(rb"\\", b"").replace(rb"\"", b"")
    if plain.count(b'"') > 2 * limits.VALUES_A_LINE:
        return True
    marks = plain.translate(None, _NOT_MARKS)
    return sum(map(len, marks.split(b'"')[::2])) > limits.VALUES_A_LINE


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
