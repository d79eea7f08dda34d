"""Afterhack as a table plays it: the GM on the dashboard, a player on a phone, and dice typed in."""

from playwright.sync_api import expect

from tests.browser.party import (
    button,
    dialog,
    dock,
    faces,
    fits_the_screen,
    last_roll,
    more,
    playing,
    press,
    real_dice,
    submit,
    tab,
    target,
    turn,
)


def hit_points(gm, name):
    return gm.locator(f".roster li[aria-label^='{name}']").get_by_label("Hit points", exact=True)


def weapon(page, name):
    return more(page).locator(".armoury").get_by_role("listitem", name=name)


def an_averaged_check(dess):
    dess.get_by_label("Average several").check()
    press(dess, "Pick Auto Mechanic")
    expect(button(dess, "Pick Auto Mechanic")).to_have_attribute("aria-pressed", "true")
    press(dess, "Pick Electrician")
    expect(dess.locator(".checks")).to_contain_text("average 11")
    press(dess, "Modifier down 1")
    expect(button(dess, "Roll the average")).to_contain_text("50%")
    assert fits_the_screen(dess)
    press(dess, "Roll the average")
    faces(dess, 7)
    expect(last_roll(dess)).to_contain_text("effect number 3")


def a_three_way_contest(gm, dess, marlow):
    press(more(gm), "Start a contest")
    for name in ("Dess", "Marlow", "Yard dog"):
        dialog(gm).get_by_text(name, exact=True).click()
    submit(gm, Skill="Search")
    for page, die in ((marlow, 6), (dess, 3)):
        press(page.locator(".asks"), "Roll Search")
        faces(page, die)
    expect(button(gm.locator(".asks"), "Roll Search")).to_have_count(1)
    press(gm.locator(".asks"), "Roll Search")
    faces(gm, 15)
    expect(last_roll(dess)).to_contain_text("Dess Okoro wins")
    expect(last_roll(dess)).to_contain_text("effect number −2")


def a_task_in_two_stages(gm, dess):
    press(more(gm), "Set a task")
    dialog(gm).get_by_label("Several skills are").select_option(label="In stages")
    submit(gm, Task="The fire truck", Skills="Auto Mechanic, Electrician", Points="8 3")
    tab(dess, "Scene")
    task = dess.get_by_role("listitem", name="The fire truck")
    expect(task).to_contain_text("Expected")
    for dice, progress in (((5, 4), "4 of 8"), ((20, 2), "2 of 8"), ((1,), "Stage 2 of 2"), ((9, 3), "Done")):
        press(task, "Work a period")
        for die in dice:
            faces(dess, die)
        expect(task).to_contain_text(progress)
    expect(task).to_contain_text("4 hours")
    expect(button(task, "Work a period")).to_have_count(0)


def a_round_of_combat(gm, dess, marlow):
    press(gm, "Begin combat")
    # With their Speed: Marlow 12, Dess 7, the Tollmen 4 and 4, the dog 9, and the hidden Collector 4.
    for die in (8, 4, 1, 1, 3, 1):
        faces(gm, die)
    expect(turn(dess)).to_have_text("Marlow acts on 12")
    expect(dess.locator(".ladder-count")).to_have_text([f"Count {count}" for count in (12, 9, 8, 7, 4, 2)])
    for name, actions in (("Yard dog", 1), ("Dess", 2), ("Marlow", 3), ("The Collector", 0)):
        expect(dess.locator(".ladder .standing-name", has_text=name)).to_have_count(actions)
    expect(button(dess, "Count down")).to_have_count(0)
    expect(gm.locator(".ladder .standing-name")).to_contain_text(["Marlow", "Yard dog", "Marlow"])

    target(marlow, "Tollman 1")
    press(weapon(marlow, "Bolt rifle"), "Aim")
    faces(marlow, 10)

    expect(turn(gm)).to_have_text("Yard dog acts on 9")
    target(gm, "Dess")
    press(dock(gm), "Strike Dess")
    faces(gm, 13)
    press(dess, "Defend: Pipe wrench")
    faces(dess, 4)
    faces(dess, 3)
    expect(last_roll(gm)).to_contain_text("A counter")
    expect(hit_points(gm, "Yard dog")).to_have_value("4")

    expect(turn(marlow)).to_contain_text("Marlow, on 8")
    expect(button(marlow, "Shoot")).to_contain_text("90%")
    press(marlow, "Shoot")
    faces(marlow, 8)
    faces(marlow, 9)
    expect(hit_points(gm, "Tollman 1")).to_have_value("0")
    expect(dess.locator(".ladder")).not_to_contain_text("Tollman 1")

    expect(turn(dess)).to_contain_text("Dess, on 7")
    assert fits_the_screen(dess)
    expect(dess.locator(".ladder [aria-current]")).to_be_in_viewport()
    more(dess)
    target(dess, "Tollman 1")
    expect(more(dess).get_by_text("Tollman 1 is out of the fight.")).to_be_visible()
    expect(button(dess, "Strike")).to_have_count(0)
    press(dess.locator("#turn"), "Count down")
    for page, title in (
        (marlow, "Marlow, on 4"),
        (dess, "Dess, on 4"),
        (gm, "Tollman 2 acts on 4"),
        (gm, "The Collector acts on 4"),
        (gm, "The Collector acts on 3"),
        (gm, "Tollman 2 acts on 2"),
        (gm, "The Collector acts on 2"),
    ):
        expect(turn(page)).to_contain_text(title)
        press(page.locator("#turn"), "Count down")
    expect(button(gm.get_by_role("region", name="Turn"), "Next round")).to_be_visible()
    press(gm, "End the combat")
    expect(turn(dess)).to_have_text("Anyone may act")


def test_an_evening_at_the_depot(gather):
    party = gather("afterhack", sample=True)
    gm = party.open(party.gm, "dashboard/")
    dess = playing(party.join("Ben", phone=True), "Dess")
    marlow = playing(party.join("Ana"), "Marlow")
    tab(gm, "Scenes")
    press(gm.locator("#scenes li", has_text="The County Depot"), "Start")
    real_dice(gm)

    an_averaged_check(dess)
    a_three_way_contest(gm, dess, marlow)
    a_task_in_two_stages(gm, dess)
    a_round_of_combat(gm, dess, marlow)


def test_a_skills_value_and_effect_die_stay_on_one_line_on_a_phone(gather):
    marlow = playing(gather("afterhack", sample=True).join("Ben", phone=True), "Marlow")
    tab(marlow, "Character")
    short = button(marlow, "Roll Rifle").get_by_text("14 · d8").bounding_box()
    long = button(marlow, "Roll Lockpicking").get_by_text("11 · d8").bounding_box()
    assert long["height"] == short["height"]


def test_the_samples_descriptions_take_two_lines_at_most_on_a_small_laptop(gather):
    party = gather("afterhack", sample=True)
    gm = party.open(party.gm, "dashboard/")
    gm.set_viewport_size({"width": 1366, "height": 680})
    description = gm.locator("#scene-title .prose")
    lines = "text => Math.round(text.scrollHeight / parseFloat(getComputedStyle(text).lineHeight))"
    assert description.evaluate(lines) <= 2
    tab(gm, "Scenes")
    press(gm.locator("#scenes li", has_text="The County Depot"), "Start")
    expect(description).to_contain_text("snowploughs")
    assert description.evaluate(lines) <= 2


def test_a_task_can_be_worked_on_a_phone_without_scrolling(gather):
    party = gather("afterhack", sample=True)
    gm = party.open(party.gm, "dashboard/")
    dess = playing(party.join("Ben", phone=True), "Dess")
    dess.set_viewport_size({"width": 360, "height": 640})
    press(more(gm), "Set a task")
    submit(gm, Task="The pump", Skills="Auto Mechanic", Points="10")
    tab(dess, "Scene")
    for die in (15, 16):
        expect(button(dess, "Work a period")).to_be_in_viewport(ratio=0.5)
        press(dess, "Work a period")
        faces(dess, die)
        expect(last_roll(dess)).to_contain_text(str(die))
