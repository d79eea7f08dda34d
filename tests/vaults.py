"""A small vault, as a GM who uses Obsidian might have it."""

import io
from zipfile import ZipFile

from PIL import Image


def picture(colour="tan"):
    file = io.BytesIO()
    Image.new("RGB", (240, 160), colour).save(file, "PNG")
    return file.getvalue()


CHAPEL = """---
tags: [place]
twist: the candles are the debtors
---
[[Mother Tallow]] keeps one candle for each soul that owes her. She will trade the way down for **a name**.

If they ask who paid for the flame, she opens [[The Candle Ledger]] and waits. [[2d6]] candles gutter.

%% The last line is forged. [[The Cantor]] wrote it, and will confess on [[The Ember Stair]]. %%

> [!note] Read aloud
> The air is thick with ==incense==.

- [x] light the candles
- [ ] find the key

| d2 | Sound |
|---|---|
| 1 | A bell<br>far off |
| 2 | [[The Cantor\\|Singing]] |
"""
LEDGER = """Three names are struck out, by [[The Cantor|a shaking hand]]. <!-- the fourth is Vesper -->

![[forged-by-the-cantor.png]]
"""
FILES = {
    "Psalter/Places/The Wax Chapel.md": CHAPEL.encode(),
    "Psalter/Handouts/The Candle Ledger.md": LEDGER.encode(),
    "Psalter/People/The Cantor.md": b"He wants out of [the chapel](../Places/The%20Wax%20Chapel.md).\n",
    "Psalter/art/forged-by-the-cantor.png": picture(),
    "Psalter/Broken.md": b"\x00\x01\x02\xff",
    "Psalter/plan.canvas": b"{}",
    "Psalter/.obsidian/app.json": b"{}",
}


def zipped(files=FILES):
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return file.getvalue()


def lay_out(folder, files=FILES):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
