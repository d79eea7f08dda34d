"""Lists what outside programs can rely on, one fact a line.

`python -m tests.released.surface` prints the list. Run it on a release, and keep it as a new file here.
"""

import ast
import contextlib
import dataclasses
import inspect
import io
import os
import re
from importlib import import_module
from pathlib import Path

import django
from pydantic import BaseModel

# The view models of the built-in screens were never offered.
SCREENS = re.compile(
    r"\.(board|tracker|palette|panels?|armoury_page)$|\.ui\b"
    r"|anesidora\.(actions|hands|layout|rows|grid|dice_editor)$"
    r"|(afterhack|astro_inferno|freeform)\.actions$"
)
MIGRATIONS_NEED = ("tabletop.keys", "tabletop.accounts.codes", "tabletop.sheets.models")
ENTRY_POINTS = ("tabletop.asgi:application", "tabletop.settings:DATABASES", "tabletop.cli:main")


def root():
    return Path(import_module("rules").__file__).parents[1]


def facts():
    """Everything but Python names, which are looked up one by one since they may have moved."""
    return {*_vocabularies(), *_routes(), *_flags(), *_tables(), *_tags(), *_literals()}


def _vocabularies():
    from rules.registry import GAMES

    by_game = {slug: set(_vocabulary(game)) for slug, game in GAMES.items()}
    return {f"{slug} {fact}" for slug, found in by_game.items() for fact in found}


def _vocabulary(game):
    kinds = {"move": game.moves, "event": game.events, "document": game.documents}
    for noun, models in kinds.items():
        for name, model in models.items():
            yield f"{noun} {name}"
            schema = model.model_json_schema()
            for path in _paths(schema, schema.get("$defs", {}), name, ()):
                yield f"{noun} {path}"
    for name, move in game.moves.items():
        yield from (f"sender {name} {role}" for role in move.by)


def _paths(shape, defined, path, inside):
    """Each field's path, with each type and each fixed value that it can have."""
    if "$ref" in shape:
        name = shape["$ref"].rpartition("/")[2]
        if name not in inside:
            yield from _paths(defined[name], defined, path, (*inside, name))
        return
    for other in (*shape.get("anyOf", ()), *shape.get("prefixItems", ())):
        yield from _paths(other, defined, path, inside)
    if shape.get("items"):
        yield from _paths(shape["items"], defined, f"{path}[]", inside)
    for name, field in shape.get("properties", {}).items():
        yield f"{path}.{name}"
        yield from _paths(field, defined, f"{path}.{name}", inside)
    if shape.get("type") not in (None, "object", "array"):
        yield f"{path}:{shape['type']}"
    yield from (f"{path}={value}" for value in shape.get("enum", ()))


def required():
    """The fields that a program, or a stored row, must supply."""
    from rules.registry import GAMES

    found = set()
    for slug, game in GAMES.items():
        for noun, models in {"move": game.moves, "event": game.events, "document": game.documents}.items():
            for name, model in models.items():
                fields = model.model_fields
                found |= {f"{slug} {noun} {name}.{key}" for key in fields if fields[key].is_required()}
    return found


def _routes():
    from django.urls import get_resolver

    from tabletop.routing import sockets

    def walk(patterns, start):
        for pattern in patterns:
            route = start + re.sub(r"<(\w+:)?\w+>", "<>", str(pattern.pattern))
            yield from walk(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]

    yield from (f"route /{route}" for route in walk(get_resolver().url_patterns, ""))
    yield from (f"socket /{route}" for route in walk(sockets.routes, ""))


def _flags():
    from tabletop.cli import COMMANDS, main

    for command in COMMANDS:
        with contextlib.redirect_stdout(io.StringIO()) as usage, contextlib.suppress(SystemExit):
            main([command, "--help"])
        flags = re.findall(r"^  (?:-\w, )?(--[\w-]+)", usage.getvalue(), re.MULTILINE)
        yield from (f"flag {command} {flag}" for flag in flags)


def _tables():
    from django.apps import apps

    for model in apps.get_models():
        if model.__module__.startswith("tabletop."):
            yield f"table {model._meta.app_label} {model._meta.db_table}"


def _tags():
    from django.template import engines

    for library in engines["django"].engine.template_builtins:
        for name, function in (library.tags | library.filters).items():
            if function.__module__.startswith("tabletop."):
                yield f"tag {name}"


def _literals():
    """Refusal codes, close codes and environment variables, as the source spells them."""
    for path in (*root().glob("rules/**/*.py"), *root().glob("tabletop/**/*.py")):
        source = path.read_text(encoding="utf-8")
        variables = re.findall(r'"(TABLETOP_[A-Z_]+|DATABASE_URL|REDIS_URL)"', source)
        yield from (f"variable {name}" for name in variables)
        yield from (f"close {code}" for code in re.findall(r"= (40[01]\d)\b", source))
        for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
            place = {"Refusal": 0, "require": 1}.get(ast.unparse(call.func).rpartition(".")[2])
            code = call.args[place] if place is not None and len(call.args) > place else None
            if isinstance(code, ast.Constant):
                yield f"refusal {code.value}"


def names():
    """Each public name as `module:name`, with a function's parameters or a class's members after it."""
    paths = (path.relative_to(root()).with_suffix("") for path in root().glob("rules/**/*.py"))
    modules = [".".join(path.parts).removesuffix(".__init__") for path in paths]
    for module in (*(name for name in modules if not SCREENS.search(name)), *MIGRATIONS_NEED):
        loaded = import_module(module)
        body = ast.parse(Path(loaded.__file__).read_text(encoding="utf-8")).body
        for name in (*_declared(body), *getattr(loaded, "__all__", ())):
            yield _described(f"{module}:{name}", getattr(loaded, name))
        for node in (node for node in body if isinstance(node, ast.ClassDef) and node.name[0] != "_"):
            for member in _declared(node.body):
                value = inspect.getattr_static(getattr(loaded, node.name), member, None)
                yield _described(f"{module}:{node.name}.{member}", value)
    yield from ENTRY_POINTS


def _declared(body):
    for node in body:
        targets = getattr(node, "targets", [getattr(node, "target", None)])
        for name in (getattr(node, "name", ""), *(getattr(target, "id", "") for target in targets)):
            if name and name[0] != "_" and name != "model_config":
                yield name


def _described(name, value):
    taken = parameters(value)
    return name if taken is None else f"{name}({' '.join(taken)})"


def parameters(value):
    """In order, each with "?" if it may be left out, and "*" if it is given only by name."""
    value = getattr(value, "__func__", value)
    if not (inspect.isfunction(value) or (inspect.isclass(value) and dataclasses.is_dataclass(value))):
        return None
    taken = []
    for parameter in inspect.signature(value).parameters.values():
        many = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        by_name = "*" if parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD) else ""
        optional = "?" if many or parameter.default is not parameter.empty else ""
        taken.append(f"{by_name}{parameter.name}{optional}")
    return taken


def look_up(name):
    """What `module:name` or `module:Class.member` is now. It raises if that is gone."""
    module, _, path = name.partition(":")
    owner, _, member = path.partition(".")
    value = getattr(import_module(module), owner)
    if not member:
        return value
    if issubclass(value, BaseModel) and member in value.model_fields:
        return None
    if any(member in getattr(kind, "__annotations__", ()) for kind in value.__mro__):
        return inspect.getattr_static(value, member, None)
    return inspect.getattr_static(value, member)


def in_short(found, games):
    """What every game has is listed once, under "every"."""
    shared = set.intersection(
        *({fact.partition(" ")[2] for fact in found if fact.startswith(f"{game} ")} for game in games)
    )
    own = {
        fact for fact in found if fact.partition(" ")[0] not in games or fact.partition(" ")[2] not in shared
    }
    return own | {f"every {fact}" for fact in shared}


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    slugs = list(import_module("rules.registry").GAMES)
    lines = [f"games {' '.join(slugs)}"]
    lines += sorted(f"has {fact}" for fact in in_short(facts(), slugs))
    lines += sorted(f"requires {fact}" for fact in in_short(required(), slugs))
    lines += sorted({f"name {name}" for name in names()})
    print("\n".join(lines))
