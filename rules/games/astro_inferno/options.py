"""What the GM can set for a campaign."""

from typing import Annotated

from rules.core.documents import Options
from rules.values.audience import PUBLIC
from rules.values.model import Edit


class AstroOptions(Options):
    any_check_ends_points: Annotated[
        bool,
        PUBLIC,
        Edit(
            "Any new check ends story points",
            help="Otherwise they last until that character’s next check, or until the GM moves on.",
        ),
    ] = False
