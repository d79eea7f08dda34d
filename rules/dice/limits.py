"""How large an expression may be. The number of dice is limited per command, in `rules.values.limits`."""

CHARACTERS = 500
NESTING = 20
SIDES = 1_000_000
DIGITS = 9
# Below 2**53, so JavaScript holds every whole total exactly.
MAGNITUDE = 10**15
