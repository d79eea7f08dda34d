"""The games. This is the only module that imports one."""

from rules.afterhack.game import GAME as AFTERHACK
from rules.anesidora.game import GAME as ANESIDORA
from rules.astro_inferno.game import GAME as ASTRO_INFERNO
from rules.flare_fall.game import GAME as FLARE_FALL
from rules.freeform.game import GAME as FREEFORM
from rules.infinity.game import GAME as INFINITY

GAMES = {game.slug: game for game in (ANESIDORA, ASTRO_INFERNO, FLARE_FALL, INFINITY, AFTERHACK, FREEFORM)}
