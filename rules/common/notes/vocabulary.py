from rules.core.game import Vocabulary

VOCABULARY = Vocabulary.declared_in(__package__)
