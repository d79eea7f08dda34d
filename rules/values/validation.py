"""Pydantic's errors as sentences that a player understands."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from rules.values.model import Edit
from rules.values.refusal import Refusal

M = TypeVar("M", bound=BaseModel)

_COMPLAINTS = {
    "missing": "is needed",
    "extra_forbidden": "is not something this takes",
    "int_parsing": "must be a whole number",
    "int_type": "must be a whole number",
    "int_from_float": "must be a whole number",
    "int_parsing_size": "is too large",
    "float_parsing": "must be a number",
    "float_type": "must be a number",
    "finite_number": "must be a number",
    "bool_parsing": "must be yes or no",
    "bool_type": "must be yes or no",
    "string_type": "must be text",
    "string_too_short": "cannot be empty",
    "string_too_long": "is over the limit of {max_length:,} characters",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
    "too_long": "is over the limit of {max_length:,} entries",
    "too_short": "needs at least {min_length}",
    "literal_error": "must be {expected}",
    "tuple_type": "must be a list",
    "dict_type": "must be an object",
    "model_type": "must be an object",
}


def validated(model: type[M], data: Mapping[str, Any], code: str = "invalid") -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        context = first.get("ctx", {})
        if first["type"] == "value_error":
            message = str(context["error"])
        else:
            complaint = _COMPLAINTS.get(first["type"], "is not valid").format(**context)
            message = f"{_label(model, data, first['loc'])} {complaint}."
        raise Refusal(code, message, field=".".join(str(step)[:64] for step in first["loc"])) from None


def edit_mark(model: type[BaseModel], name: str) -> Edit | None:
    return next(
        (mark for mark in reversed(model.model_fields[name].metadata) if isinstance(mark, Edit)), None
    )


@cache
def carried_lists(model: type[BaseModel]) -> tuple[str, ...]:
    return tuple(name for name in model.model_fields if (mark := edit_mark(model, name)) and mark.carried)


def model_within(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(model_within, get_args(annotation))), None)


def model_at(model: type[BaseModel], path: str) -> type[BaseModel] | None:
    """Of the items of the list at a path, in which every second step is an item's id."""
    found: type[BaseModel] | None = model
    for name in path.split(".")[::2]:
        declared = found.model_fields.get(name) if found else None
        found = model_within(declared.annotation) if declared else None
    return found


def _label(root: type[BaseModel], data: Any, location: tuple[int | str, ...]) -> str:
    words: list[str] = []
    model: type[BaseModel] | None = root
    for step in location:
        data = _within(data, step)
        if isinstance(step, int) and (name := _item_name(data)) and location[-1] != "name":
            words = [name]
        elif isinstance(step, int):
            words.append(f"entry {step + 1}")
        elif step == "value" and words:
            # A named number goes by its name alone.
            continue
        elif model and step in model.model_fields:
            mark = edit_mark(model, step)
            words.append(mark.label if mark else f"“{step}”")
            model = model_within(model.model_fields[step].annotation)
        elif model:
            words.append(f"“{step[:64]}”")
    return " ".join(filter(None, words)) or "That"


def _within(data: Any, step: int | str) -> Any:
    if isinstance(data, Mapping):
        return data.get(step)
    return (
        data[step] if isinstance(data, list | tuple) and isinstance(step, int) and step < len(data) else None
    )


def _item_name(item: Any) -> str:
    name = item.get("name") if isinstance(item, Mapping) else None
    return name[:64].strip() if isinstance(name, str) else ""
