"""Arguments for a move that the harness has never seen, made from its schema and the table as it stands."""

from functools import cache

from rules.values.validation import edit_mark

WORDS = ("Ash", "Vigor", "the old mill", 'D\'Arc "Ash" <b> & Co', "Ævar 🎲", "{{ 7 }} 100%")
FORMULAS = ("1d20", "2d6+3", "4d6kh3", "1d6! # boom", "3dF", "1d8/2", "1d4+@health", "5")
LINES = (
    *("/roll 2d6", "/roll 2x 1d8", "/gm 1d20", "/blind 1d20", "/w Ben psst", "/w gm psst", "/gm a word"),
    *("/me waves", "/help", "[[1d10]] hours", "/as Ash: *see* [[Vigor]] %% and [[Ash|him]] %%", *WORDS),
)
JUNK = (
    *(
        None,
        True,
        False,
        0,
        -1,
        101,
        999_999,
        -999_999,
        2**63,
        10**30,
        1.5,
        1e308,
        float("nan"),
        float("inf"),
    ),
    *(
        "",
        " ",
        "abc",
        "-3",
        "²",
        "٣",
        "\0",
        "\ud800",
        "\u202e",
        "x" * 101,
        "x" * 5_000,
        "a.b.c",
        ".",
        "#",
        "id",
    ),
    *("options", "<script>", "[[", "[[1d0]]", "/", "/w", "/roll", "100000000d20", "1/(1d2-1)", "1d1!", "@"),
    *(
        [],
        [[]],
        [None],
        [0] * 300,
        ["x", "x"],
        {},
        {"": ""},
        {"id": "x"},
        {"name": {"name": 1}},
        [{"id": []}],
    ),
)


@cache
def _schema(move):
    return move.model_json_schema()


class Arguments:
    def __init__(self, random, snapshot):
        self.random, self.snapshot, self.state = random, snapshot, snapshot.state

    def of(self, move, only=None):
        schema = _schema(move)
        return {
            name: self._argument(move, name, shape)
            for name, shape in schema.get("properties", {}).items()
            if (only is None or name in only)
            and (name in schema.get("required", ()) or self._worth(move, name))
        }

    def _worth(self, move, name):
        """What a form asks for is given more often than what a button fills in."""
        mark = edit_mark(move, name)
        return self.random.random() < (0.2 if not mark else 0.85 if mark.needs else 0.5)

    def _argument(self, move, name, shape):
        mark = edit_mark(move, name)
        if mark and mark.control == "dice":
            return self.random.choice(FORMULAS)
        if name == "args":
            return self.of(self.snapshot.game.check)
        return self._value(name, shape, _schema(move).get("$defs", {}))

    def _value(self, name, shape, defined):
        choice = self.random.choice
        if "$ref" in shape:
            return self._value(name, defined[shape["$ref"].rpartition("/")[2]], defined)
        if options := shape.get("anyOf") or shape.get("oneOf"):
            return self._value(name, choice([o for o in options if o.get("type") != "null"]), defined)
        if "enum" in shape or "const" in shape:
            return choice(shape.get("enum") or [shape["const"]])
        match shape.get("type"):
            case "boolean":
                return choice((True, False))
            case "integer" if name == "seq":
                return max(1, self.snapshot.seq - int(self.random.expovariate(1 / 8)))
            case "integer" | "number":
                return self._number(shape.get("minimum", -1), shape.get("maximum", 20))
            case "string" if shape.get("maxLength") == 64:
                return self.id(name)
            case "string":
                return choice(LINES if name == "text" else WORDS)
            case "array":
                size = shape.get("minItems", 0) + self.random.randrange(3)
                shapes = shape.get("prefixItems") or [shape.get("items", {})] * size
                return [self._value(name, item, defined) for item in shapes]
            case "object":
                return {
                    key: self._value(key, part, defined) for key, part in shape.get("properties", {}).items()
                }
        return choice((*WORDS, 1, 2))

    def _number(self, low, high):
        return min(high, max(low, self.random.choice((0, 1, 1, 2, 2, 3, 3, 4, 6, 10, 15, -1))))

    def id(self, name=""):
        """An argument called "roll" most likely wants an OpenRoll, and one called "target" a character."""
        wanted = {"to": "seat", "owner": "seat"}.get(name, name.removesuffix("s"))
        documents = self.state.documents
        seats = [seat.id for seat in self.state.seats]
        items = [item for id in sorted(documents) for item in _items(documents[id])]
        listed = [item.id for item in items if wanted and _is_a(item, wanted)]
        fitting = (
            seats if wanted == "seat" else self._of_class(wanted) or listed or self._of_class("character")
        )
        if fitting and self.random.random() < 0.8:
            return self.random.choice(fitting)
        return self.random.choice([*sorted(documents), *seats, *(item.id for item in items)])

    def _of_class(self, word):
        return sorted(id for id, document in self.state.documents.items() if _is_a(document, word))

    def for_field(self, field):
        """What someone might enter in a field of a form or a sheet."""
        choice, options = self.random.choice, [value for value, _ in field.choices]
        match field.control:
            case "number" | "counter":
                return self._number(field.low, field.high)
            case "flag":
                return choice((True, False))
            case "dice":
                return choice(FORMULAS)
            case _ if options and isinstance(field.value, tuple | list):
                return [choice(options) for _ in range(len(field.value) or self.random.randrange(3))]
            case _ if options:
                return choice(options)
        return choice(WORDS)

    def spoiled(self, value):
        """With junk at one place, at any depth."""
        if isinstance(value, dict) and value and self.random.random() < 0.9:
            name = self.random.choice(list(value))
            if self.random.random() < 0.1:
                return {key: part for key, part in value.items() if key != name}
            return value | {name: self.spoiled(value[name])}
        return self.id() if self.random.random() < 0.2 else self.random.choice(JUNK)


def _is_a(value, word):
    return any(word.replace("_", "") in kind.__name__.lower() for kind in type(value).__mro__)


def _items(document):
    lists = (value for value in vars(document).values() if isinstance(value, tuple))
    return [item for items in lists for item in items if hasattr(item, "id")]
