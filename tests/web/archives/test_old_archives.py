"""Archives that people already have must open for ever. Never make these files again: fix the importer."""

from pathlib import Path

from django.urls import reverse

from rules.values import limits
from tests.rules.common.test_large_notes import ONE_LINK
from tests.web.archives.moving import bot, exported, imported

FIXTURES = Path(__file__).parents[2] / "fixtures"


def test_an_archive_of_version_1_opens_and_can_be_played(ida):
    campaign = imported(ida, (FIXTURES / "campaign-1.zip").read_bytes())
    gm, bram = bot(campaign, "Gwen"), bot(campaign, "Bram")

    assert (campaign.name, campaign.game) == ("The Long Thaw", "freeform")
    assert [seat.role for seat in campaign.seats.all()] == ["gm", "player", "spectator"]
    assert "Is the ice thick enough? ❄" in [event["data"].get("text") for event in bram.events()]
    assert 10 in [event["data"].get("total") for event in bram.events()]
    assert "The Ferryman" in gm.everything()
    assert "The Ferryman" not in bram.everything()
    assert "Halfway across the river." in bram.everything()
    notes = campaign.records.filter(kind="note_text").values_list("data__text", flat=True)
    assert sorted(notes) == ["Cross before the thaw.", "The ferryman wants a **name**, not a coin."]
    wren = campaign.characters.get(name="Wren")
    assert ida.get(reverse("pictures:picture", args=[wren.key, wren.data["portrait"]])).status_code == 200

    gm.play("undo", seq=campaign.seq)
    assert not campaign.characters.filter(name="Heron").exists()
    result = gm.play("roll_on_table", roll_table=campaign.records.get(name="Weather").key)[0]["text"]
    assert any(weather in result for weather in ("Sleet", "Fog", "Thin sun"))


def test_a_campaign_that_is_past_newer_limits_moves_with_its_history(ida, monkeypatch):
    campaign = imported(ida, (FIXTURES / "campaign-1.zip").read_bytes())
    gm, notes = bot(campaign, "Gwen"), "A long page. " * 100
    wren = campaign.characters.get(name="Wren").key
    gm.play("set_field", character=wren, path="notes", value=notes)
    edit = gm.play("set_field", character=wren, path="notes", value=f"{notes}The end.")[0]["seq"]
    body = campaign.records.filter(kind="note_text").first()
    body.data["text"] = ONE_LINK
    body.save()
    for limit in ("COMBATANTS", "CHARACTERS_A_PLAYER", "DOCUMENT_SIZE", "AT_HAND_SIZE"):
        monkeypatch.setattr(limits, limit, 1)

    moved = imported(ida, exported(gm.seat))
    assert moved.records.get(key=body.key).data["text"] == ONE_LINK
    bot(moved, "Gwen").play("undo", seq=edit)
    assert moved.characters.get(key=wren).data["notes"] == notes
