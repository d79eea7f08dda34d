"""Anesidora: mythic science fiction, with symbol dice and the Chaos Deck."""
