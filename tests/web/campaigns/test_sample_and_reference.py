import re
from fractions import Fraction

import pytest

from rules.registry import GAMES
from rules.ui.chart import Chart, Series
from tabletop.accounts.models import User
from tabletop.campaigns.models import Campaign, Seat
from tabletop.live.parts import part
from tabletop.table import write
from tabletop.table.snapshots import Credential

pytestmark = pytest.mark.django_db
every_game = pytest.mark.parametrize("slug", GAMES)


@pytest.fixture
def founder(client):
    client.force_login(User.objects.create_user("Gwen", is_gm=True))
    return client


def ticked(response):
    return "checked" in re.search(r'<input[^>]*name="sample"[^>]*>', response.text)[0]


def figures(html):
    rows = re.findall(
        r'<th scope="row">([^<]*)</th>(.*)', html.partition("The figures")[2].split("</table>")[0]
    )
    return {step: re.findall(r"<td>(.*?)</td>", cells) for step, cells in rows}


def test_the_sample_is_ticked_at_first_and_a_refused_form_keeps_the_choice(founder):
    assert ticked(founder.get("/new/"))
    assert not ticked(founder.post("/new/", {"name": "Thaw"}))
    assert ticked(founder.post("/new/", {"name": "Thaw", "sample": "on"}))


@every_game
@pytest.mark.parametrize("sample", [True, False])
def test_a_new_campaign_has_the_sample_only_if_ticked_and_links_to_its_rules(founder, slug, sample):
    founder.post("/new/", {"name": "Thaw", "game": slug} | ({"sample": "on"} if sample else {}))
    page = founder.get(f"/c/{Campaign.objects.get().id}/").text
    assert (GAMES[slug].sample.scenes[0]["name"] in page) == sample
    assert f'href="/c/{Campaign.objects.get().id}/rules/"' in page


@every_game
def test_a_stranger_finds_the_reference_from_the_front_page(client, slug):
    assert f'href="/rules/{slug}/"' in client.get("/").text
    page = client.get(f"/rules/{slug}/").text
    assert "unofficial" in page
    contents = re.findall(r'href="#([\w-]+)"', page)
    assert {"odds", "credits"} < set(contents)
    assert len(contents) == len(set(contents)) == page.count("<h2")
    assert figures(page)


def test_an_unknown_game_has_no_reference(client):
    assert client.get("/rules/chess/").status_code == 404


def test_the_reference_labels_provisional_options(client):
    page = client.get("/rules/anesidora/").text
    assert 'Rune Die <i class="tag provisional">' in page
    assert "blank, blank, half, half, circle, circle" in page


@pytest.mark.parametrize("slug", GAMES)
def test_the_reference_gives_every_provisional_value_in_words(client, slug):
    section = client.get(f"/rules/{slug}/").text.partition('id="provisional"')[2].partition("</table>")[0]
    values = [value.strip() for value in re.findall(r"<td>(.*?)</td>", section, re.DOTALL)]
    assert len(values) == section.count("<tr>")
    assert not [value for value in values if not value or re.search(r"None|\w_\w|=", value)]


def test_the_freeform_chart_has_the_known_chances(client):
    assert figures(client.get("/rules/freeform/").text)["10"] == ["55%", "80%", "30%", "63%"]


def test_the_chart_beside_the_options_follows_edited_dice(founder):
    founder.post("/new/", {"name": "Thaw", "game": "anesidora"})
    seat = Seat.objects.get()
    args = {"document": "options", "path": "fate_die", "value": ["blank", "circle"]}
    write.submit(Credential.of(seat), {"id": "coins", "move": "set_field", "args": args})
    drawn = figures(founder.get(f"/c/{seat.campaign_id}/options/").text)
    # Four heads from three, four and seven coins.
    assert [drawn[net] for net in ("−4", "−3", "0")] == [["0%"], ["6%"], ["50%"]]


def with_options(founder, game, options):
    """The campaign's own reference, after setting those options."""
    founder.post("/new/", {"name": "Thaw", "game": game})
    seat = Seat.objects.get()
    for path, value in options.items():
        args = {"document": "options", "path": path, "value": value}
        write.submit(Credential.of(seat), {"id": path, "move": "set_field", "args": args})
    return founder.get(f"/c/{seat.campaign_id}/rules/").text


def test_a_campaigns_reference_has_its_own_morale_dice_and_costs(founder):
    options = {"starting_morale": 14, "fate_die": ["blank", "circle"], "costs.pounds": 35}
    page = with_options(founder, "anesidora", options)
    assert "Heroes start with 14 Morale" in page
    assert "The first 35 lb are free" in page
    assert figures(page)["0"] == ["50%"]
    # The Rune Die now has more sides than the Fate Die.
    assert re.search(r"<p>6: .*circle</p>", page)
    assert "Heroes start with 10 Morale" in founder.get("/rules/anesidora/").text


def test_a_campaigns_reference_says_which_options_are_on(founder):
    page = with_options(founder, "astro-inferno", {"any_check_ends_points": True})
    assert "check end them, and it is on." in page
    assert "That option is off." in page


@every_game
def test_a_campaigns_reference_is_for_its_seats_only(founder, slug):
    assert "With the options of <a" in with_options(founder, slug, {})
    founder.logout()
    assert founder.get(f"/c/{Campaign.objects.get().id}/rules/").status_code == 404


def test_an_unknown_chance_is_a_gap_and_not_a_zero():
    chart = Chart("Odds", "Dice", ("1", "2", "3"), (Series("Hit", (Fraction(0), None, Fraction(1))),))
    html = str(part("", "reference/chart.html", chart=chart))
    assert figures(html) == {"1": ["0%"], "2": ["unknown"], "3": ["100%"]}
    assert (html.count("<circle"), chart.series[0].segments) == (2, [])
    assert "left out" in html
