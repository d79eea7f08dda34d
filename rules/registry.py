"""The games. This is the only module that imports one."""

from rules.games.afterhack.game import GAME as AFTERHACK
from rules.games.anesidora.game import GAME as ANESIDORA
from rules.games.astro_inferno.game import GAME as ASTRO_INFERNO
from rules.games.flare_fall.game import GAME as FLARE_FALL
from rules.games.freeform.game import GAME as FREEFORM
from rules.games.infinity.game import GAME as INFINITY

GAMES = {game.slug: game for game in (ANESIDORA, ASTRO_INFERNO, FLARE_FALL, INFINITY, AFTERHACK, FREEFORM)}
