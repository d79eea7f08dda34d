"""The parts of a text that only GMs read: front matter, %% passages %% and HTML comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_FRONT_MATTER = re.compile(
    r"[\s\ufeff]*+(?:-{3,}+|\+{3})[ \t\r]*+\n"
    # If it is never closed, it is the properties that it starts with.
    r"(?:(?:.*+\n)*?(?:-{3,}+|\+{3}|\.{3})[ \t\r]*+(?=\n|\Z)|[\w-]++:.*+(?:\n.*?\S.*+)*+)"
)
# One that is never closed runs to the end.
_PASSAGE = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_CODE_OR_PASSAGE = re.compile(rf"```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|`[^`\n]*+`|{_PASSAGE.pattern}", re.DOTALL)
_MARKS = re.compile(r"%%|<!--|-->")


@dataclass(frozen=True)
class Passage:
    start: int
    end: int
    # Without its marks.
    words: str
    is_front_matter: bool = False


def passages_in(text: str) -> list[Passage]:
    """In order. A mark inside code may or may not be meant, so what either reading hides is hidden."""
    front = _FRONT_MATTER.match(text)
    start = front.end() if front else 0
    plain = (found.span() for found in _PASSAGE.finditer(text, start))
    # With an odd number of marks, there is no telling which of them lacks its partner.
    unpaired = [(text.index("%%", start), len(text))] if text.count("%%", start) % 2 else []
    spans: list[list[int]] = []
    for first, end in sorted({*plain, *unpaired, *_minding_code(text, start)}):
        if spans and first < spans[-1][1]:
            spans[-1][1] = max(end, spans[-1][1])
        else:
            spans.append([first, end])
    passages = [Passage(first, end, _MARKS.sub("", text[first:end]).strip()) for first, end in spans]
    if front:
        passages.insert(0, Passage(0, start, front[0].strip().strip("\ufeff-+.").strip(), True))
    return passages


def _minding_code(text: str, start: int) -> Iterator[tuple[int, int]]:
    for stretch in _CODE_OR_PASSAGE.finditer(text, start):
        yield from (found.span() for found in _PASSAGE.finditer(text, *stretch.span()))


def without_passages(text: str) -> str:
    """With no gap to show where one was."""
    passages = passages_in(text)
    if not passages:
        return text
    starts, ends = [0, *(one.end for one in passages)], [*(one.start for one in passages), len(text)]
    marked = "\0".join(text[start:end] for start, end in zip(starts, ends, strict=True))
    # A line that held nothing else goes whole, so that a list or a table around it stays in one piece.
    lines = (line for line in marked.split("\n") if "\0" not in line or line.strip("\0 \t>-*+"))
    kept = "\n".join(re.sub(r" ?\0", "", line) for line in lines)
    return re.sub(r"\n{3,}", "\n\n", kept).strip("\n")


def blanked(text: str) -> str:
    """Without the passages that start a line or run over several, but with every line in its place."""
    pieces, done = [], 0
    for passage in passages_in(text):
        breaks, before = (
            text.count("\n", passage.start, passage.end),
            text[max(done, passage.start - 20) : passage.start],
        )
        if breaks or not before.rpartition("\n")[2].strip():
            pieces += [text[done : passage.start], "\n" * breaks]
            done = passage.end
    return "".join([*pieces, text[done:]])
