"""What a roll leaves in the log. This is a stored format: add fields, never change them."""

from typing import Literal

from pydantic import BaseModel

Mark = Literal["dropped", "rerolled", "exploded", "clamped", "success", "failure"]


class Face(BaseModel, frozen=True):
    die: str
    value: int
    marks: tuple[Mark, ...] = ()


class Term(BaseModel, frozen=True):
    notation: str
    label: str = ""
    faces: tuple[Face, ...] = ()


class Rolled(BaseModel, frozen=True):
    total: int | float
    comment: str = ""
    reading: str
    result: str
    working: str = ""
    notices: tuple[str, ...] = ()
    terms: tuple[Term, ...] = ()
    # Expressions for what else the text could have meant.
    other_readings: tuple[str, ...] = ()
