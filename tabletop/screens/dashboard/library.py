"""The campaign's NPCs, most of which no open page holds in memory."""

from rules.common.scenes import AddToScene
from rules.core.characters import Npc
from rules.core.view import View
from rules.ui.controls import button, form_button
from rules.values.words import dotted, folded
from tabletop.live.parts import Part, part
from tabletop.sheets.models import Character

MOST_SHOWN = 60


def find(campaign_id: str, search: str) -> tuple[list[str], int]:
    """The ids of the first NPCs whose names match, and how many more there are. Copies are left out."""
    rows = Character.objects.filter(
        campaign_id=campaign_id, kind=Npc.kind, data__archived=False, data__copy_of=None
    )
    # Matched here, since SQLite ignores case only in ASCII.
    both = rows.values_list("name", "data__true_name", "key")
    names = sorted((folded(f"{name} {true_name or ''}"), key) for name, true_name, key in both)
    keys = [key for name, key in names if folded(search) in name]
    return keys[:MOST_SHOWN], len(keys[MOST_SHOWN:])


def entry(view: View, campaign_id: str, npc: Npc, scene: str) -> Part:
    row = view.game.row(view.turned_to({"scene": scene}), npc)
    controls = (
        button("Add", AddToScene(scene=scene, hidden=npc.hidden), character=npc.id),
        form_button(
            "Copies", AddToScene, args={"scene": scene, "copies": 5}, character=npc.id, style="quiet"
        ),
    )
    return part(
        "",
        "dashboard/parts/library_entry.html",
        campaign=campaign_id,
        who=view.who(npc),
        note=dotted(npc.true_name and f"really {npc.true_name}", npc.concept or row.note or row.known),
        controls=controls,
    )
