"""Limits that no GM can overrule."""

NAME = 100
MESSAGE = 4_000
LONG_TEXT = 50_000

DICE_PER_COMMAND = 1_000
DICE_PER_POOL = 100
SIDES_OF_EDITED_DIE = 100

OPEN_ROLLS = 200
SEATS = 50
CHARACTERS = 2_000
CHARACTERS_A_PLAYER = 30
COMBATANTS = 200
SCENES = 200
LIST_ITEMS = 200
SAVED_ROLLS = 30
# The characters of all the dice expressions in one list on a sheet.
DICE_IN_A_LIST = 20_000
NOTES_A_PLAYER = 100
# Of one sheet, scene or record, as JSON.
DOCUMENT_SIZE = 500_000
# Of all that every command is given. An archive may hold four times that, for campaigns already past it.
AT_HAND_SIZE = 50_000_000
# The ids of documents are made from it, and have room for no more.
EVENTS = 1_000_000_000
