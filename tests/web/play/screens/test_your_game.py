"""A campaign's own game: its page, its file and its reference."""

import json
from base64 import b64encode

import pytest

from rules.values.refusal import Refusal
from tabletop.seating.founding import create_campaign
from tabletop.table.models import Record
from tests.rules.games.freeform.own import game_file
from tests.vaults import picture
from tests.web.play.conftest import found
from tests.web.play.screens.test_files import post
from tests.web.play.screens.test_notes import page


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def with_a_picture(written):
    return json.dumps(
        game_file(cards={"deck": "own", "own": [{"name": "Squall", "picture": written}]})
    ).encode()


def test_only_a_gm_has_the_editor_the_deck_and_the_file(gm, bram):
    gm.play("use_starter", starter="2d6")
    paths = ("pages/your_game/", "cards/", "game.json")
    assert [{page(bot, path).status_code < 400 for path in paths} for bot in (gm, bram)] == [{True}, {False}]
    assert post(bram, "game-file/", json.dumps(game_file()).encode()).status_code == 422


def test_a_campaign_is_not_made_with_an_unknown_starter(gm):
    with pytest.raises(Refusal, match="Choose one of these starters: 2d6"):
        create_campaign(gm.seat.user, "Salt", "freeform", starter="3d7")


def test_players_read_the_game_in_the_reference(gm, bram):
    gm.play("import_game", file=game_file(name="Salt {{ 7 }} <b>", turns="cards"))
    text = page(bram, "rules/").text
    assert all(
        words in text for words in ("Salt {{ 7 }} &lt;b&gt;", "6 or less: The sea takes", "Dealt cards")
    )


def test_a_cards_picture_travels_in_the_file_and_reaches_only_those_who_see_the_card(gm, bram, nim):
    assert post(gm, "game-file/", with_a_picture(b64encode(picture()).decode())).status_code == 204
    assert post(found("Ida"), "game-file/", page(gm, "game.json").content).status_code == 204
    name = Record.objects.get(campaign=gm.seat.campaign_id, kind="card_deck").data["pile"][0]["picture"]
    bram.play("draw_cards")
    addresses = [
        f"/pictures/{key}/{name}.webp" for key in ("campaigndeck", Record.objects.get(kind="card_hand").key)
    ]
    answers = [[bot.browser().get(address).status_code for address in addresses] for bot in (bram, nim)]
    assert answers == [[404, 200], [404, 404]]


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (b'{"format": "tabletop-game",}', "a comma too many"),
        (b"[]", "not a game file"),
        (with_a_picture("!"), "“Squall”: It is not Base64"),
        (with_a_picture("AAAA"), "The picture of the card “Squall”"),
        (json.dumps(game_file([{"name": "Wits", "kind": 3}])).encode("utf-16"), "Field “Wits”: Kind"),
    ],
    ids=["comma", "list", "base64", "picture", "field"],
)
def test_a_bad_file_is_refused_in_a_sentence(gm, content, saying):
    answer = post(gm, "game-file/", content)
    assert (answer.status_code, saying in answer.text) == (422, True), answer.text
    assert not Record.objects.filter(kind="own_game").exists()
