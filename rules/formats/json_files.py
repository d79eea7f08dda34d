"""JSON from a file that someone may have edited by hand."""

import json
import re
from collections import Counter
from itertools import islice

from rules.values.refusal import Refusal

# Twice what the fullest sheet has.
MOST_VALUES = 25_000

# A text, the end of a list or an object, or anything else.
_VALUE = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\]}]|[^\s"\[\]{},:]++', re.DOTALL)


def parsed(text: str) -> object:
    if not text.strip():
        raise Refusal("not_json", "That file is empty.")
    _require_few_values(text)
    try:
        return json.loads(text, object_pairs_hook=_object, parse_constant=_not_a_number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal("not_json", f"That file is not JSON: {_slip(error)} at {where}.") from None
    except RecursionError:
        raise Refusal("not_json", "That file is nested too deeply.") from None
    except ValueError:
        raise Refusal("not_json", "That file has a number that is too long.") from None


def _require_few_values(text: str) -> None:
    """Before parsing, since 10 MB of empty lists would take 300 MB to hold."""
    if next(islice(_VALUE.finditer(text), MOST_VALUES, None), None):
        raise Refusal("limit", f"That file is over the limit of {MOST_VALUES:,} names and values.")


def _slip(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not after.strip():
        return "it ends too soon"
    # Python versions differ on whether they point at the comma or at the bracket.
    if re.match(r",\s*[]}]", after if after[0] == "," else before[-1:] + after):
        return "it has a comma too many"
    if after.startswith(("//", "/*")):
        return "it has a comment"
    return f"“{after[0]}” is out of place"


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise Refusal("invalid", f"The file gives “{name[:64]}” twice in one place. Remove one.")
    return found


def _not_a_number(word: str) -> object:
    raise Refusal("not_json", f"That file is not JSON: {word} is not a number.")
