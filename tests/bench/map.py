"""What a move sends, and how smoothly a token drags, with 200 tokens on a 4,000-pixel picture.

python -m tests.bench.map
"""

import json
import time
from io import BytesIO
from statistics import median, quantiles

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from scripts import chromium
from tests.browser.conftest import ARGUMENTS
from tests.browser.maps import token
from tests.browser.party import Party, live
from tests.browser.server import Server

SIDE = 4000
TIME_FRAMES = """() => {
  window.frames_ms = [];
  const tick = (last) => requestAnimationFrame((now) => { frames_ms.push(now - last); tick(now); });
  requestAnimationFrame(tick);
}"""


def picture():
    noise = [Image.effect_noise((SIDE // 8, SIDE // 8), 60) for _ in "RGB"]
    Image.merge("RGB", noise).resize((SIDE, SIDE)).save(file := BytesIO(), "JPEG")
    return {"name": "map.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}


def crowd(party, player):
    gm = party.gm
    hero = party.command(player, "create_character", name="Juno", values={"attributes.speed": 5})
    party.command(gm, "add_map", columns=40, rows=40)
    guard = party.command(gm, "create_npc", name="Guard", enter=False)
    for copies in [20] * 9 + [19]:
        party.command(gm, "add_to_scene", guard, copies=copies)
    gm.get_by_label("The map’s file").set_input_files(picture())
    expect(player.locator(".map-terrain")).to_have_attribute("width", str(SIDE), timeout=60_000)
    assert player.locator(".map-token").count() == 200
    return hero


def listening(page):
    """The sizes of the frames that it is sent from now on."""
    sizes = []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: sizes.append(len(text.encode())))
    )
    page.reload()
    live(page)
    return sizes


def moves(party, player, hero, heard):
    """The most bytes that any seat was sent for one move, and the median time until the mover's reply."""
    sent, took = [], []
    for step in range(1, 6):
        for sizes in heard:
            sizes.clear()
        start = time.perf_counter()
        party.command(player, "move_token", hero, to={"x": 150 + 100 * (step % 2), "y": 150})
        took.append(1000 * (time.perf_counter() - start))
        player.wait_for_timeout(500)
        sent += map(sum, heard)
    return {"most_bytes": max(sent), "reply_ms": round(median(took))}


def dragging(page):
    disc = token(page, "Juno").locator(".disc")
    disc.hover()
    box = disc.bounding_box()
    page.mouse.down()
    page.evaluate(TIME_FRAMES)
    page.mouse.move(box["x"] + 300, box["y"] + 200, steps=200)
    centiles = quantiles(page.evaluate("frames_ms"), n=100)
    return {"frame_p50_ms": round(centiles[49], 1), "frame_p95_ms": round(centiles[94], 1)}


def main():
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright), args=ARGUMENTS)
        party = Party(
            server, lambda **_: browser.new_page(viewport={"width": 1440, "height": 900}), "flare-fall"
        )
        ana, ben = party.join("Ana"), party.join("Ben")
        hero = crowd(party, ana)
        heard = [listening(page) for page in (party.gm, ana, ben)]
        result = {"free_move": moves(party, ana, hero, heard)}
        party.command(party.gm, "begin_turns")
        ana.wait_for_timeout(2000)
        result["paid_move"] = moves(party, ana, hero, heard)
        start = time.perf_counter()
        with ana.expect_response("**/*.webp", timeout=60_000):
            party.command(
                party.gm, "set_fog", fogged=True, box={"x": 0, "y": 3800, "width": 200, "height": 200}
            )
        result["fogged_picture_ms"] = round(1000 * (time.perf_counter() - start))
        # Other people's browsers would not be sharing the cores.
        for page in (party.gm, ben):
            page.close()
        ana.wait_for_timeout(3000)
        print(json.dumps(result | dragging(ana)))


if __name__ == "__main__":
    main()
