from datetime import timedelta

from django.db.models import F
from django.utils.html import strip_tags

from tabletop.table import snapshots
from tabletop.table.models import Command, Record
from tests.web.play.clients import refusal
from tests.web.play.conftest import found, join


def read(bot, path):
    response = bot.browser().get(f"/c/{bot.seat.campaign_id}/{path}", headers={"HX-Request": "true"})
    assert response.status_code == 200
    return " ".join(strip_tags(response.content.decode()).split())


def wait(**time):
    Command.objects.update(created=F("created") - timedelta(**time))
    snapshots.forget()


def endings(bot):
    return [event["text"] for event in bot.events() if event["kind"] == "night_ended"]


def test_six_hours_of_silence_end_the_night_before_the_next_command(gm, bram):
    bram.play("roll", expression="1d20", label="Old business")
    wait(hours=5, minutes=59)
    bram.play("say", text="Still here")
    assert "In progress" in read(bram, "nights/")
    wait(hours=6)
    assert "In progress" not in read(bram, "nights/")
    join(gm, "Nim")
    snapshots.forget()
    assert [event["kind"] for event in bram.play("roll", expression="1d20", label="New business")] == ["roll"]
    assert endings(bram) == ["Night 1 ended after a long silence"]
    first, second = read(bram, "nights/1/"), read(bram, "nights/2/")
    assert ("Old" in first, "New" in first, "Old" in second, "New" in second) == (True, False, False, True)


def test_the_night_stays_ended_if_the_command_that_found_it_over_is_refused(bram):
    bram.play("roll", expression="1d20")
    wait(days=7)
    assert refusal(bram.attempt("roll", expression="1d"))
    assert len(endings(bram)) == 1


def test_a_late_answer_is_still_taken_while_other_requests_go(gm, bram, nim):
    ash, _ = bram.make("create_character", "Ash"), nim.make("create_character", "Birch")
    gm.play("roll", expression="1d20")
    gm.play("request_roll", args={"expression": "1d20"})
    asked = next(prompt for prompt in gm.view()["prompts"] if prompt["character"] == ash)
    wait(days=1)
    assert "roll" in [event["kind"] for event in bram.play("answer_request", prompt=asked["id"])]
    assert (len(endings(gm)), gm.view()["prompts"]) == (1, [])


def test_goodbyes_and_preparation_are_no_night_and_a_late_gm_ends_only_one(gm, bram):
    bram.play("roll", expression="1d20")
    wait(days=1)
    gm.play("end_night", left_off="At the <gate>.")
    bram.play("say", text="Good night")
    gm.play("roll", expression="1d20", audience="gm")
    wait(days=6)
    bram.play("say", text="Hello")
    assert endings(gm) == ["Night 1 ends"]
    assert "Where we left off At the &lt;gate&gt;." in read(bram, "")


def test_no_page_gives_a_player_a_passage_in_where_we_left_off(gm, bram):
    bram.play("roll", expression="1d20")
    gm.play("end_night", left_off="At the gate. %% Wolves wait. %%")
    for path in ("", "nights/", "nights/1/"):
        assert "At the gate." in read(bram, path)
        assert "Wolves" not in read(bram, path)
        assert "Wolves" in read(gm, path)


def test_a_recap_has_scenes_rolls_and_net_changes_but_nothing_undone(gm, bram):
    ash = bram.make("create_character", "Ash")
    edit = {"document": ash, "path": "hit_points.current"}
    full = bram.view()["characters"][0]["hit_points"]["current"]
    bram.play("roll", expression="1d20", label="Lucky", dice=[20])
    for _ in range(7):
        bram.play("roll", expression="1d20", label="Dull", dice=[9])
    gm.play("start_scene", scene=gm.make("prepare_scene", "The vault"))
    gm.play("undo", seq=bram.play("roll", expression="1d20", label="Mistaken")[0]["seq"])
    bram.play("adjust", **edit, amount=-1)
    bram.play("adjust", **edit, amount=-2)
    gm.play("undo", seq=bram.play("adjust", **edit, amount=-4)[0]["seq"])
    gm.play("undo", seq=gm.play("start_scene", scene=gm.make("prepare_scene", "The roof"))[0]["seq"])
    gm.play("end_night")
    bram.play("adjust", **edit, amount=-1)
    recap = read(bram, "nights/1/")
    assert "6 of 8 rolls" in recap
    assert recap.index("Lucky") < recap.index("The vault No rolls")
    assert f"{full} → {full - 3}" in recap
    assert recap.count("→") == 1
    assert not [word for word in ("Mistaken", "roof") if word in recap]


def test_cards_without_dice_do_not_crowd_a_roll_out_of_the_recap(gm, bram):
    bram.make("create_character", "Ash")
    bram.play("roll", expression="1d20", label="Leap", dice=[9])
    for _ in range(6):
        gm.play("request_roll", args={"expression": "1d20"})
    assert "Leap" in read(bram, "nights/1/")


def test_a_recap_keeps_secrets(gm, bram, nim):
    wolf = gm.make("create_npc", "Direwolf", hidden=True)
    gm.play("roll", expression="1d20", character=wolf)
    gm.play("adjust", document=wolf, path="hit_points.current", amount=-1)
    nim.play("roll", expression="1d20", label="Pickpocket", audience="gm")
    bram.play("roll", expression="1d20", label="Listen", audience="blind")
    secrets = ["Direwolf", "Pickpocket", "Listen"]
    assert [word for word in secrets if word in read(gm, "nights/1/")] == secrets
    for recap in read(bram, "nights/1/"), read(gm, f"nights/1/?as={bram.seat.key}"):
        assert "1 roll" in recap
        assert not [word for word in secrets if word in recap]


def test_filling_in_a_new_sheet_is_no_gain(gm, bram):
    ash = bram.make("create_character", "Ash")
    for path in ("hit_points.maximum", "hit_points.current"):
        bram.play("set_field", document=ash, path=path, value=13)
    assert "→" not in read(bram, "nights/1/")
    gm.play("adjust", document=ash, path="hit_points.current", amount=-3)
    bram.play("roll", expression="1d20")
    bram.play("adjust", document=ash, path="hit_points.current", amount=-1)
    recap = read(bram, "nights/1/")
    assert ("13 → 9" in recap, recap.count("→")) == (True, 1)


def test_a_gift_from_a_new_sheet_is_in_the_recap_on_both_sides():
    gm = found("Ida", "afterhack")
    ash = gm.make("create_character", "Ash")
    gm.play("add_item", document=ash, path="gear", values={"name": "Oar"})
    gm.play("give_item", character=ash, item=gm.view()["characters"][0]["gear"][0]["id"], to="stash")
    recap = read(gm, "nights/1/")
    assert ("Ash Lost Oar" in recap, "stash Gained Oar" in recap) == (True, True)


def test_an_item_that_came_back_is_neither_gained_nor_lost():
    gm = found("Ida", "afterhack")
    ash = gm.make("create_character", "Ash")
    for name in "Oar", "Oar":
        gm.play("add_item", document=ash, path="gear", values={"name": name})
    gm.play("end_night")
    for oar in gm.view()["characters"][0]["gear"]:
        gm.play("give_item", character=ash, item=oar["id"], to="stash")
    gm.play("give_item", item=Record.objects.filter(kind="stashed").first().key, to=ash)
    recap = read(gm, "nights/2/")
    assert (recap.count("Lost Oar"), recap.count("Gained Oar")) == (1, 1)
    assert "stash Gained Oar" in recap


def test_a_recap_has_no_plain_roll_and_no_raw_marks(gm, bram):
    ash = bram.make("create_character", "Ash")
    bram.play("roll", expression="2d6", dice=[2, 3])
    bram.play("roll", expression="d20+4", label="Leap", dice=[9])
    gm.play("set_status", character=ash, status="down")
    gm.play("end_night", left_off="At [[Gate|the gate]], *soaked*.")
    recap = read(bram, "nights/1/")
    assert ("1 of 2 rolls" in recap, "Leap" in recap, "Real dice" in recap) == (True, True, False)
    assert "Ash Went down" in recap
    assert "At the gate, soaked" in recap


def test_a_declared_attack_is_no_roll_in_the_recap():
    gm = found("Ida", "flare-fall")
    ash, guard = gm.make("create_character", "Ash"), gm.make("create_npc", "Guard")
    gm.play("add_item", document=ash, path="weapons", values={"name": "Hook"})
    hook = next(one for one in gm.view()["characters"] if one["id"] == ash)["weapons"][-1]["id"]
    gm.play("begin_turns")
    gm.play("attack", character=ash, weapon=hook, target=guard, hold=True)
    assert "Attack" in read(gm, "log/")
    assert "No rolls" in read(gm, "nights/1/")


def test_a_change_of_game_is_no_gain_or_loss(gm, bram):
    ash = bram.make("create_character", "Ash")
    bram.play("add_item", document=ash, path="numbers", values={"name": "Might", "value": 4})
    gm.play("end_night")
    gm.play("use_starter", starter="d20")
    assert "No changes that you can see." in read(gm, "nights/2/")


def test_a_played_card_is_in_the_recap_and_is_no_roll(gm, bram):
    gm.play("use_cards", cards="own")
    gm.play("add_card", name="Squall")
    gm.play("draw_cards", face_up=True)
    recap = read(bram, "nights/1/")
    assert ("No rolls" in recap, "Squall" in recap) == (True, True)


def test_a_revealed_roll_is_in_the_recap_once(gm, bram):
    bram.play("roll", expression="1d20", label="Listen", audience="blind")
    gm.play("reveal", seq=next(event["seq"] for event in gm.events() if event["kind"] == "blind_result"))
    for recap in read(gm, "nights/1/"), read(bram, "nights/1/"):
        assert ("1 roll " in recap, recap.count("Listen")) == (True, 1)


def test_strangers_and_unknown_nights_are_not_found(gm, stranger):
    root = f"/c/{gm.seat.campaign_id}/"
    for path in "nights/", "nights/1/", "log/search/?q=a", "log.csv":
        assert stranger.browser().get(root + path).status_code == 404
    assert gm.browser().get(f"{root}nights/2/").status_code == 404


def test_a_request_is_no_roll_in_the_recap_and_says_when_the_night_has_dropped_it(gm, bram):
    bram.make("create_character", "Ash")
    bram.play("roll", expression="1d20")
    gm.play("request_roll", args={"expression": "1d6"})
    gm.play("end_night")
    assert "1 roll " in read(gm, "nights/1/")
    assert "Ash: no longer asked" in [event["text"] for event in bram.events()]
