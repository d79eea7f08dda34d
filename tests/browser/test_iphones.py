"""Chromium, made to behave as Safari on an iPhone is documented to."""

import os
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.party import dialog, press, tab

ONLY_AFTER_A_TAP = """
localStorage.chime = localStorage.awake = "true";
const tapped = () => ["click", "keydown"].includes(window.event?.type);
window.AudioContext = class extends AudioContext {
    constructor() { super(); window.sounds = tapped(); }
};
navigator.wakeLock.request = async () => {
    if (!navigator.userActivation.isActive || !window.hasTapped) throw new Error("NotAllowedError");
    window.locks = (window.locks ?? 0) + 1;
    return { released: false, release() {} };
};
addEventListener("pointerdown", () => (window.hasTapped = true));"""
KEYBOARD = """(height) => {
    Object.defineProperty(visualViewport, "height", { value: innerHeight - height, configurable: true });
    visualViewport.dispatchEvent(new Event("resize"));
}"""


def bottom(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


def test_the_first_tap_after_a_page_loads_starts_the_sound_and_keeps_the_screen_on(gather):
    party = gather("freeform")
    party.gm.add_init_script(ONLY_AFTER_A_TAP)
    page = party.open(party.gm)
    assert page.evaluate("[window.sounds, window.locks]") == [None, None]
    for _ in range(2):
        page.get_by_label("Message").click()
        page.wait_for_function("() => window.locks")
    assert page.evaluate("[sounds, locks]") == [True, 1]


def test_the_message_box_and_a_dialogs_buttons_stay_above_the_keyboard(gather):
    ana = gather("freeform").join("Ana", phone=True)
    tab(ana, "Log")
    ana.evaluate(KEYBOARD, 300)
    assert bottom(ana.get_by_label("Message")) <= 340
    ana.evaluate(KEYBOARD, 0)
    assert bottom(ana.locator(".tabs")) == 640
    tab(ana, "Character")
    press(ana, "Make a")
    ana.evaluate(KEYBOARD, 300)
    assert bottom(dialog(ana).locator(".primary")) <= 340


def test_nothing_lies_under_a_notch_in_landscape(gather):
    ana = gather("freeform").join("Ana", phone=True, width=844, height=390)
    insets = {"left": 47, "right": 47}
    ana.context.new_cdp_session(ana).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    boxes = [ana.locator(part).bounding_box() for part in (".bar", "main")]
    assert {(box["x"], box["width"]) for box in boxes} == {(47, 750)}


def test_a_photo_that_is_over_the_limit_for_a_file_is_shrunk_before_it_is_sent(gather):
    party = gather("freeform")
    photo = BytesIO()
    Image.frombytes("L", (6048, 4032), os.urandom(6048 * 4032)).save(photo, "JPEG")
    assert photo.tell() > 10 * 2**20
    party.open(party.gm, f"scenes/{party.command(party.gm, 'prepare_scene', name='Crypt')}/")
    file = {"name": "IMG_0001.jpeg", "mimeType": "image/jpeg", "buffer": photo.getvalue()}
    party.gm.locator("[data-upload*='/picture'] > input").first.set_input_files(file)
    expect(party.gm.locator(".backdrop-preview")).to_be_visible()


def test_a_table_can_be_put_on_the_home_screen(gather):
    party = gather("freeform")
    manifest = party.gm.context.new_cdp_session(party.gm).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["name"]) == ([], "The Long Thaw")
    assert manifest["manifest"]["startUrl"] == party.table
    touch_icon = party.gm.locator("[rel=apple-touch-icon]").evaluate("link => link.href")
    icons = [touch_icon, *(icon["url"] for icon in manifest["manifest"]["icons"])]
    sizes = [Image.open(BytesIO(party.gm.request.get(icon).body())).size for icon in icons]
    assert sizes == [(180, 180), (192, 192), (512, 512)]
