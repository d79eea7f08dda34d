"""What a picture's file name says of its squares, as in crypt-30x24.png or crypt-70ppi.jpg."""

import re

_SQUARES = re.compile(r"(?<!\d)(\d{1,3})[ _]?[x×][ _]?(\d{1,3})(?!\d)", re.IGNORECASE)
_PIXELS = re.compile(r"(?<![\dx×])(\d{2,3})[ _-]?(?:ppi|dpi|pps|ppg|px)(?![a-z])", re.IGNORECASE)
# The share by which a picture's shape may differ from the one in its name.
_SAME_SHAPE = 0.01
# In pixels. A name that gives smaller squares is giving the size of the picture.
_SMALLEST = 10


def squares_across(name: str, width: int, height: int) -> float | None:
    """None unless the name fits the picture, whose size is as it was in the file."""
    guesses = [int(count) for pair in _SQUARES.findall(name) for count in _across(pair, width, height)]
    sides = (int(side) for side in _PIXELS.findall(name))
    # 72 and 300 dots an inch are as often a printer's, so the squares have to come out whole.
    guesses += [width // side for side in sides if side and not (width % side or height % side)]
    return next((across for across in guesses if across > 1 and width / across >= _SMALLEST), None)


def _across(pair: tuple[str, str], width: int, height: int) -> list[str]:
    """Some names give the rows first."""
    fitting = (
        (columns, rows)
        for columns, rows in (pair, pair[::-1])
        if abs(int(columns) * height - int(rows) * width) <= _SAME_SHAPE * int(rows) * width
    )
    return [columns for columns, _ in fitting]
