"""What the GM can set for a campaign."""

from typing import Annotated

from rules.common.rolling import Formula
from rules.core.documents import Options
from rules.values.audience import PUBLIC
from rules.values.model import Edit


class FreeformOptions(Options):
    initiative: Annotated[
        Formula,
        PUBLIC,
        Edit(
            "Initiative roll",
            control="dice",
            help="For characters who have none of their own. Your game, once started, sets this instead.",
        ),
    ] = "1d20"
