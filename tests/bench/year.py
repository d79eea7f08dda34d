"""Fills a campaign with what a year of weekly play leaves.

python -m tests.bench.year CAMPAIGN EVENTS NOTES PICTURES SIDE

Notes, pictures and a tenth of the log go through the write path. The rest of the log repeats its last rolls.
"""

import subprocess
import sys
from io import BytesIO
from random import Random
from uuid import uuid4

from PIL import Image

from tabletop.hosting.startup import start_django
from tests.bench.lengthening import ROOT, lengthen

WORDS = ["ford", "lantern", "thaw", "Ævar", "owes", "the", "miller", "seven", "crowns", "beneath", "ice"]
NIGHTS = 52
REPEATED = 20


def play_on(server, campaign, *sizes):
    command = [sys.executable, "-m", "tests.bench.year", campaign, *map(str, sizes)]
    subprocess.run(command, env=server.env, cwd=ROOT, check=True)


def noise(random, side):
    file = BytesIO()
    Image.frombytes("L", (side, side), random.randbytes(side * side)).save(file, "JPEG")
    return file.getvalue()


def play(campaign, events, notes, pictures, side):
    from django.db import connection

    from tabletop.campaigns.models import Campaign, Seat
    from tabletop.pictures import images, storage
    from tabletop.table import snapshots, write

    connection.cursor().execute("PRAGMA synchronous=OFF")
    gm, random = Seat.objects.get(campaign=campaign), Random(1)

    def send(move, **args):
        body = {"id": uuid4().hex, "move": move, "args": args}
        return write.submit(snapshots.Credential.of(gm), body).as_json()[0]["data"]

    def prose(words):
        return " ".join(random.choices(WORDS, k=words))

    texts = [prose(2000) for _ in range(notes)]
    handouts = [send("add_note", name=prose(3), text=text)["document"] for text in texts]
    sheets = [send("create_character", name=prose(2))["document"] for _ in range(pictures - notes)]
    handout, portrait = (images.encoded(noise(random, side), path) for path in ("picture", "portrait"))
    for documents, path, picture in ((handouts, "picture", handout), (sheets, "portrait", portrait)):
        for document in documents:
            with storage.keeping(campaign, gm.key, picture) as name:
                send("set_picture", document=document, path=path, picture=name)
    for _ in range(NIGHTS):
        for _ in range(events // NIGHTS // 30):
            send("roll", expression="4d6kh3")
            send("say", text=prose(12))
            note = random.randrange(notes)
            base, texts[note] = texts[note], f"{texts[note]} {prose(3)}"
            send("merge_note", note=handouts[note], base=base, text=texts[note])
        send("roll", expression="1d20")
        send("end_night")
    for _ in range(REPEATED):
        send("roll", expression="4d6kh3")
    lengthen(campaign, REPEATED, events)
    assert Campaign.objects.get(pk=campaign).seq >= events


if __name__ == "__main__":
    start_django()
    play(sys.argv[1], *map(int, sys.argv[2:]))
