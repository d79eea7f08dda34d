"""The grammar, and the syntax tree built from it."""

from fractions import Fraction
from functools import cache, lru_cache

from lark import Lark, ParseTree, Token, Tree, UnexpectedInput, UnexpectedToken

from rules.dice.arithmetic import OF_ONE
from rules.dice.mistakes import explain
from rules.dice.modifiers import Modifiers, read_number
from rules.dice.text import Source, read
from rules.dice.tree import (
    Bracket,
    Call,
    Chain,
    Group,
    Labelled,
    Negative,
    Node,
    Number,
    Place,
    Pool,
    Select,
    Variable,
    tally_of,
)
from rules.values.refusal import Refusal

# Spaces may stand between terms but not inside one: (?<! ) joins a piece to the one before it.
GRAMMAR = r"""
    ?sum: product (SIGN product)*
    ?product: signed (TIMES signed)*
    ?signed: SIGN* labelled
    ?labelled: atom LABEL?
    ?atom: number | variable | bracket | call | pool | group

    number: NUMBER
    variable: VARIABLE
    bracket: "(" sum ")"
    call: FUNCTION "(" sum ("," sum)* ")"
    group: "{" sum ("," sum)* "}" MODIFIER*
    pool: count sides MODIFIER*
    count: _D | (number | bracket) _JOINED_D
    sides: SIDES | _JOINED_OPEN sum ")"

    SIGN: "+" | "-"
    TIMES: "*" | "/"
    NUMBER: /[0-9]*\.?[0-9]+/
    VARIABLE: /@(\{_+\}|[\w\x80-\U0010ffff]+)/
    LABEL: /\[_*\]/
    FUNCTION: /floor|ceil|round|abs|min|max/
    _D: "d"
    _JOINED_D: /(?<! )d/
    _JOINED_OPEN: /(?<! )\(/
    SIDES: /(?<! )([0-9]+|%|f)/

    MODIFIER: /(?<! )/ (SELECT | EXPLODE | REROLL | CLAMP | COMPARISON | FAILURE)
    SELECT: /[kd]([hl]|(?![<>=]))[0-9]*/
    EXPLODE: /![!p]?(?!=)/ TARGET?
    REROLL: /r[or]/ TARGET?
    CLAMP: /(min|max)[0-9]+/
    FAILURE: "f" TARGET
    TARGET: COMPARISON | /[0-9]+/
    COMPARISON: /[<>]?=-?[0-9]+/

    %ignore " "
"""


@cache
def _lark() -> Lark:
    return Lark(GRAMMAR, start="sum", parser="lalr", propagate_positions=True)


@lru_cache(maxsize=512)
def parse(typed: str) -> tuple[Source, Node]:
    source = read(typed)
    try:
        tree = _lark().parse(source.code)
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise explain(source, len(source.code) if ended else error.pos_in_stream or 0) from None
    return source, _Builder(source).node(tree)


class _Builder:
    def __init__(self, source: Source) -> None:
        self.source = source

    def node(self, tree: ParseTree) -> Node:
        tokens, branches = _tokens(tree), _branches(tree)
        match tree.data:
            case "number":
                read_number(tokens[0].replace(".", ""))
                value = Fraction(tokens[0])
                return Number(int(value) if value.denominator == 1 else value, str(tokens[0]))
            case "variable":
                return Variable(self.text(tree)[1:].removeprefix("{").removesuffix("}"), _place(tree))
            case "bracket":
                return Bracket(self.node(branches[0]))
            case "labelled":
                label = self.source.text[tokens[0].start_pos : tokens[0].end_pos]
                return Labelled(self.node(branches[0]), label[1:-1].strip())
            case "signed":
                inner = self.operand(branches[0])
                return Negative(inner) if "".join(tokens).count("-") % 2 else inner
            case "call":
                return self.call(str(tokens[0]), branches)
            case "group":
                return self.group(tree)
            case "pool":
                return self.pool(tree)
            case _:
                first, *rest = map(self.operand, branches)
                return Chain(first, tuple(zip(map(str, tokens), rest, strict=True)))

    def operand(self, tree: ParseTree) -> Node:
        node = self.node(tree)
        if tally_of(node.inner if isinstance(node, Labelled) else node):
            raise self.source.mistake(
                f"{self.text(tree)} counts successes; it does not compare the total. "
                "To do sums with that count, put it in brackets.",
                _place(tree),
                f"({self.text(tree)})",
            )
        return node

    def call(self, function: str, arguments: list[ParseTree]) -> Call:
        if function in OF_ONE and len(arguments) != 1:
            raise Refusal("bad_expression", f"{function} takes one value, as in {function}(1d6/2).")
        if function not in OF_ONE and len(arguments) < 2:
            raise Refusal("bad_expression", f"{function} takes two or more values, as in {function}(1d6, 3).")
        return Call(function, tuple(map(self.node, arguments)))

    def group(self, tree: ParseTree) -> Group:
        members, modifiers = _branches(tree), Modifiers(self.source, _tokens(tree))
        steps = tuple(step for step in modifiers.steps if isinstance(step, Select))
        if steps != modifiers.steps:
            raise Refusal(
                "bad_expression",
                "A group can keep, drop or count. Explode, reroll or clamp the dice inside it instead.",
            )
        if len(members) == 1 and modifiers.text:
            raise Refusal(
                "bad_expression",
                "A group with one member could mean each die or their sum. "
                "Separate the members with commas, or leave out the braces.",
            )
        modifiers.require_some_left(len(members))
        return Group(tuple(map(self.node, members)), steps, modifiers.tally)

    def pool(self, tree: ParseTree) -> Pool:
        before, after = _branches(tree)
        count = self.node(_branches(before)[0]) if before.children else Number(1, "")
        sides = self.sides(after)
        modifiers = Modifiers(self.source, _tokens(tree))
        if isinstance(count, Number):
            modifiers.require_some_left(count.value)
        written = self.text(after).upper() if sides is None else self.text(after)
        return Pool(
            count,
            sides,
            modifiers.steps,
            modifiers.tally,
            f"{self.text(before)[:-1]}d{written}{modifiers.text}",
        )

    def sides(self, tree: ParseTree) -> Node | None:
        written = tree.children[0]
        if isinstance(written, Tree):
            return Bracket(self.node(written))
        if written == "f":
            return None
        if written == "00":
            raise self.source.mistake("d00 could be a d100 or its tens die. Write d100.", _place(tree), "100")
        return Number(100 if written == "%" else int(written), str(written))

    def text(self, tree: ParseTree) -> str:
        return self.source.text[slice(*_place(tree))]


def _place(tree: ParseTree) -> Place:
    return tree.meta.start_pos, tree.meta.end_pos


def _tokens(tree: ParseTree) -> list[Token]:
    return [child for child in tree.children if isinstance(child, Token)]


def _branches(tree: ParseTree) -> list[ParseTree]:
    return [child for child in tree.children if isinstance(child, Tree)]
