import pytest

from tabletop.accounts.models import User
from tabletop.campaigns.models import Seat
from tabletop.table import snapshots, write
from tabletop.table.snapshots import Credential

pytestmark = pytest.mark.django_db


def test_a_prepared_scene_shows_no_zone_of_the_scene_in_play(client):
    client.force_login(User.objects.create_user("Gwen", is_gm=True))
    client.post("/new/", {"name": "Thaw", "game": "anesidora"})
    seat = Seat.objects.get()

    def play(move, character=None, **args):
        write.submit(Credential.of(seat), {"id": move, "move": move, "args": args, "character": character})
        with snapshots.reading(seat.campaign_id) as snapshot:
            return snapshot.state

    play("lay_out_zones", columns=1, rows=1, names="Boathouse")
    (wolf,) = play("create_npc", name="Wolf").cast
    state = play("prepare_scene", name="Later")
    later = state.all(type(state.scene))[-1].id
    play("add_to_scene", wolf.id, scene=later)
    root = f"/c/{seat.campaign_id}"
    assert "To Hit 2 · Boathouse" in client.get(f"{root}/dashboard/").text
    for page in (f"{root}/scenes/{later}/", f"{root}/library/?scene={later}"):
        assert "To Hit 2<" in client.get(page).text
        assert "Boathouse" not in client.get(page).text
