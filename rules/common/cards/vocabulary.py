from rules.common.cards.playing import keep_count
from rules.core.game import Vocabulary

VOCABULARY = Vocabulary.declared_in(__package__) + Vocabulary(after_move=(keep_count,))
