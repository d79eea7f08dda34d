"""The stage is shared by an audience, and a character's menu is fetched by each seat."""

from rules.registry import GAMES
from tabletop.live.feeds import PageFeed
from tabletop.screens.registry import SCREENS
from tabletop.screens.shared.prompts import queue
from tabletop.table.snapshots import Credential
from tests.rules.fate import FAILS, control, fate_roll
from tests.rules.table import ANA, MemoryTable


def opened(bot):
    feed = PageFeed(Credential.of(bot.seat), 0, "", screen=SCREENS["table"])
    feed.catch_up(())
    return feed


def menu(bot, character):
    return bot.browser().get(f"/c/{bot.seat.campaign_id}/menus/{character}/")


def test_players_are_given_the_very_same_stage_and_the_gm_another(gm, bram, nim):
    bram.make("create_character", "Ash")
    gm.make("create_npc", "Spy", hidden=True)
    ours, theirs, secret = (opened(bot) for bot in (bram, nim, gm))
    for id in ("tracker", "scene-title", "backdrop", "map-terrain"):
        assert ours.panels[id] is theirs.panels[id]
    assert "Spy" in str(secret.panels["tracker"])
    assert "Spy" not in "".join(map(str, (*ours.panels.values(), *theirs.panels.values())))


def test_a_sheet_that_is_kept_from_one_seat_gives_the_stage_no_health_but_its_owners(gm, bram, nim):
    ash = bram.make("create_character", "Ash")
    assert "<meter" in str(opened(nim).panels["cast"])
    bram.play("share", character=ash, seat=nim.seat.key, access="hidden")
    assert "<meter" not in str(opened(nim).panels["cast"])
    assert "<meter" in str(opened(bram).panels["cast"])


def test_a_menu_has_what_its_seat_may_do_and_nothing_of_a_hidden_npc(gm, bram, nim, stranger):
    ash, spy = bram.make("create_character", "Ash"), gm.make("create_npc", "Spy", hidden=True)
    assert "Roll initiative" in menu(bram, ash).text
    assert "data-move" not in menu(nim, ash).text
    assert "Reveal" in menu(gm, spy).text
    assert menu(bram, spy).content == menu(bram, "nobody").content == b""
    assert stranger.browser().get(f"/c/{gm.seat.campaign_id}/menus/{ash}/").status_code == 404


def test_the_queue_does_not_wait_for_a_player_who_waits_for_the_gm():
    table = MemoryTable(GAMES["anesidora"])
    table.edit("options", "approval_first", True)
    fate_roll(table, table.pc("Kit"), FAILS)
    assert [shown.waits_for for shown in queue(table.view())] == ["Kit"]
    table.tap(control(table, ANA, "Give in"), by=ANA)
    assert [shown.waits_for for shown in queue(table.view())] == ["the GM"]
