"""The game's screens. No chapter imports them."""
