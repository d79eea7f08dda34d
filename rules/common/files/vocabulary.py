from rules.game import Vocabulary

VOCABULARY = Vocabulary()
