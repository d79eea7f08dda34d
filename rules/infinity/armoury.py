"""The campaign's armoury."""

from rules.game import Vocabulary

VOCABULARY = Vocabulary()
