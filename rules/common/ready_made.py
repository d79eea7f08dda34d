"""Ready-made characters."""

from rules.game import Vocabulary

VOCABULARY = Vocabulary()
