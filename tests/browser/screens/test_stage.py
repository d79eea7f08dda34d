"""The stage keeps its size, and a turn takes a few taps on a small phone."""

import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from rules.registry import GAMES
from tests.browser.party import (
    dialog,
    dock,
    last_roll,
    live,
    log,
    more,
    press,
    say,
    submit,
    tab,
    turn,
)

LAPTOP = {"width": 1366, "height": 680}
FIGHTS = {
    "afterhack": ("next_round", {}),
    "anesidora": ("start_round", {"combat": True}),
    "astro-inferno": ("begin_verse", {}),
    "flare-fall": ("begin_turns", {}),
    "freeform": ("begin_turns", {}),
    "infinity": ("next_turn", {}),
}
# Whatever the dice say, these finish an attack without buying anything.
FINISHING = re.compile(r"^(Deal \d|Accept the miss|Fail outright|Roll damage|Roll$|Keep the|Done)")
OVERPRINTED = """() => {
    const boxes = [...document.querySelectorAll(".map-token .captions, .map-area text, .token-name")]
        .filter((label) => label.checkVisibility({opacityProperty: true}))
        .map((label) => [label.textContent.trim(), label.getBoundingClientRect()]);
    return boxes.flatMap(([name, one], place) => boxes.slice(place + 1)
        .filter(([, other]) => one.left < other.right - 1 && other.left < one.right - 1
            && one.top < other.bottom - 1 && other.top < one.bottom - 1)
        .map(([second]) => [name, second]));
}"""


class Taps:
    """Counts taps, each on something that is wholly in sight without scrolling or changing tab."""

    def __init__(self, page):
        self.page, self.count = page, 0

    def __call__(self, control):
        expect(self.page.locator(".scene")).to_be_visible()
        expect(control).to_be_in_viewport(ratio=0.99)
        control.click()
        self.count += 1


def at_the_climax(gather, game, **gm_screen):
    party = gather(game, sample=True, **(gm_screen or LAPTOP))
    gm, ana = party.open(party.gm, "dashboard/"), party.join("Ana", phone=True)
    ana.locator(".claim").first.click()
    expect(ana.locator(".claim")).to_have_count(0)
    tab(gm, "Scenes")
    press(gm.locator("#scenes"), "Start")
    expect(gm.locator("#scenes li").last).to_have_attribute("aria-current", "true")
    tab(gm, "Stage")
    return party, gm, ana


def go_on(gm):
    """Ends whatever turn it is, and waits for the next."""
    before = gm.locator("#undo").inner_html()
    gm.locator("#turn button:has([href$='#next']), #turn .primary").last.click()
    gm.wait_for_function("before => document.querySelector('#undo').innerHTML !== before", arg=before)


def my_turn(party, game, ana):
    """Begins the fight, and passes until Ana is up. Returns the stage's size on each turn."""
    gm, (move, args) = party.gm, FIGHTS[game]
    party.command(gm, move, **args)
    expect(gm.locator("#turn .note")).to_contain_text(re.compile(r"\d"))
    name, sizes = ana.locator("#character .title").text_content().split()[0], []
    while len(sizes) < 20:
        sizes.append(gm.locator(".scene").bounding_box())
        if game == "astro-inferno" or re.search(f"{name}|The crew", turn(gm).inner_text()):
            expect(turn(ana)).to_contain_text("Your turn")
            return sizes
        go_on(gm)
    raise AssertionError("The turn never came.")


def let_the_gm_answer(gm):
    """Reactions and defences are the GM's taps, and none of the player's."""
    for answer in (
        gm.locator(".asks").get_by_role("button", name=re.compile("^(No [Rr]eaction|Defend:)")).all()[:1]
    ):
        answer.click()


@pytest.mark.parametrize("game", GAMES)
def test_a_skill_roll_is_one_tap_and_an_attack_at_most_three_on_a_stage_that_keeps_its_size(gather, game):
    party, gm, ana = at_the_climax(gather, game)
    calm = gm.locator(".scene").bounding_box()
    assert calm["width"] * calm["height"] >= 0.6 * LAPTOP["width"] * LAPTOP["height"]
    assert {str(size) for size in my_turn(party, game, ana)} == {str(calm)}

    tap = Taps(ana)
    tap(ana.locator(".dock-roll").first)
    expect(ana.locator(".latest .outcome")).to_be_in_viewport()
    expect(last_roll(gm)).to_contain_text(ana.locator("#character .title").text_content())
    assert tap.count == 1
    press(gm.locator("#undo"), "Undo")
    expect(last_roll(gm)).to_contain_text("Undone")

    tap, rolls = Taps(ana), log(gm).locator(".roll").count()
    if game == "anesidora":
        press(dock(ana), "Move into reach")
        expect(ana.locator(".dock-lead")).to_contain_text("Attack")
    tap(ana.locator(".dock-roll").last if game == "freeform" else ana.locator(".dock-lead"))
    expect(log(gm).locator(".roll")).not_to_have_count(rolls)
    for _ in range(4):
        ana.wait_for_timeout(250)
        let_the_gm_answer(gm)
        ana.wait_for_timeout(250)
        for step in ana.locator(".latest, .asks").get_by_role("button", name=FINISHING).all()[:1]:
            tap(step)
    expect(ana.locator(".latest .prompt.mine:not(.idle), .request.blocking")).to_have_count(0)
    expect(ana.locator(".latest .outcome")).to_be_in_viewport()
    assert tap.count <= 3
    assert gm.locator(".scene").bounding_box() == calm
    assert gm.evaluate(OVERPRINTED) == ana.evaluate(OVERPRINTED) == []


@pytest.mark.parametrize("game", [game for game in GAMES if game != "astro-inferno"])
def test_a_gm_on_a_phone_runs_an_enemys_turn_in_three_taps(gather, game):
    """In Astro Inferno only the players roll, so enemies have no turn."""
    party, gm, ana = at_the_climax(gather, game, phone=True)
    my_turn(party, game, ana)
    if game == "anesidora":
        press(dock(ana), "Move into reach")
        expect(ana.locator(".dock-lead")).to_contain_text("Attack")
    attack = gm.locator(".dock-roll").last if game == "freeform" else gm.locator(".dock-lead")
    enemy_is_up = gm.locator("#dock:has(.dock-who [data-seat=foe])").locator(".dock-lead, .dock-roll")
    for _ in range(12):
        if not enemy_is_up.count():
            go_on(gm)
    tap, rolls = Taps(gm), log(gm).locator(".roll").count()
    if game != "freeform":
        tap(gm.locator(".target.opponent").first)
    tap(attack)
    expect(log(gm).locator(".roll")).not_to_have_count(rolls)
    assert tap.count <= 2
    # The third ends the turn, where the attack has not done so by itself.
    if game not in ("afterhack", "infinity"):
        tap(gm.locator("#turn button:has([href$='#next'])").last)


def test_the_keyboard_reaches_the_dock_and_any_target_in_a_few_keys(gather):
    party, _, ana = at_the_climax(gather, "flare-fall")
    my_turn(party, "flare-fall", ana)
    for key in ("x", "ArrowLeft", "ArrowLeft", "Enter"):
        ana.keyboard.press(key)
    expect(ana.locator(".dock-lead")).to_contain_text("Attack Dock guard 2")
    for key in ("a", "Tab", "Enter"):
        ana.keyboard.press(key)
    expect(ana.locator(".latest")).to_contain_text("Dock guard 2")


def test_a_full_screen_keeps_the_strip_and_the_dock_and_more_is_built_only_when_opened(gather):
    party, gm, ana = at_the_climax(gather, "flare-fall")
    my_turn(party, "flare-fall", ana)
    expect(ana.locator(".palette")).to_have_count(0)
    expect(gm.get_by_text("Add copies")).to_have_count(0)
    expect(more(ana).locator(".palette")).to_be_visible()

    press(gm, "Fill the screen")
    assert gm.locator(".scene").bounding_box()["width"] == LAPTOP["width"]
    expect(turn(gm)).to_be_in_viewport()
    expect(dock(gm)).to_be_in_viewport(ratio=1)
    gm.keyboard.press("Escape")
    expect(gm.locator(".pane-scenes")).to_be_visible()


def test_a_result_is_put_away_and_outlives_neither_its_scene_nor_its_night(gather):
    party = gather("freeform", sample=True)
    gm, ana = party.gm, party.join("Ana", phone=True)
    result = ana.locator(".latest")
    say(gm, "/roll 1d1+40")
    expect(result).to_contain_text("41")
    press(result, "Put the result away")
    ana.reload()
    expect(live(ana).locator(".entries")).to_contain_text("41")
    expect(result).to_be_hidden()

    later = party.command(gm, "prepare_scene", name="Later")
    for move, args in (("start_scene", {"scene": later}), ("end_night", {})):
        say(gm, "/roll 1d1+50")
        expect(result).to_be_visible()
        party.command(gm, move, **args)
        expect(result).to_be_hidden()


def test_a_term_is_explained_where_it_stands(gather):
    party, _, ana = at_the_climax(gather, "flare-fall")
    my_turn(party, "flare-fall", ana)
    ana.locator("#turn dfn").tap()
    expect(ana.locator("#meaning")).to_contain_text("Action Points")
    expect(ana.locator("#meaning")).to_be_in_viewport(ratio=1)


def test_a_portrait_is_enlarged_by_a_player_and_shown_to_all_by_the_gm(gather):
    party = gather("freeform", sample=True)
    gm, ana = party.gm, party.join("Ana", phone=True)
    tab(ana, "Scene")
    press(ana.locator(".cast"), "Edda Crane")
    expect(dialog(ana).get_by_role("img", name="A portrait of Edda Crane")).to_be_in_viewport()
    press(dialog(ana), "Close")

    press(gm.locator(".cast"), "Edda Crane")
    press(gm, "Show the portrait to all")
    expect(dialog(ana)).to_contain_text("Edda Crane")
    ana.reload()
    expect(log(live(ana))).to_contain_text("The GM shows Edda Crane")
    expect(dialog(ana)).to_have_count(0)


def test_a_portrait_is_cropped_on_the_sheet_and_an_npc_with_a_picture_is_one_dialog(gather, tmp_path):
    party = gather("freeform")
    gm, picture = party.gm, Image.new("RGB", (400, 100), "red")
    picture.paste("blue", (200, 0, 400, 100))
    picture.save(file := tmp_path / "wolf.png")
    press(gm, "Add an NPC")
    dialog(gm).get_by_label("Picture").set_input_files(file)
    submit(gm, Name="Wolf")
    expect(gm.locator(".cast img")).to_be_visible()

    press(gm.locator(".cast"), "Wolf")
    gm.get_by_role("link", name="Open the sheet").click()
    gm.wait_for_url("**/sheets/*/")
    face = live(gm).locator(".sigil img")
    whole = face.get_attribute("src")
    press(gm, "Crop or change")
    dialog(gm).get_by_label("Across").fill("1")
    press(gm, "Use this")
    expect(face).not_to_have_attribute("src", whole)
    kept = Image.open(BytesIO(gm.request.get(party.server.url + face.get_attribute("src")).body()))
    red, _, blue = kept.convert("RGB").resize((1, 1)).getpixel((0, 0))
    assert red < 20 < 230 < blue


def test_a_blind_roll_from_the_dock_shows_its_player_no_dice_even_after_a_reload(gather):
    party, gm, ana = at_the_climax(gather, "anesidora")
    tab(ana, "Character")
    ana.locator(".hero").get_by_text("Blind").click()
    tab(ana, "Scene")
    ana.locator(".dock-roll").first.click()
    expect(last_roll(gm).locator(".die").first).to_be_attached()
    expect(last_roll(ana)).to_contain_text("Rolled blind")
    expect(ana.locator(".die")).to_have_count(0)
    expect(last_roll(party.open(ana))).to_contain_text("Rolled blind")
    expect(ana.locator(".die")).to_have_count(0)
