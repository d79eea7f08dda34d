from rules.common.maps.following import follow
from rules.core.game import Vocabulary
from rules.core.maps import Map

VOCABULARY = Vocabulary.declared_in(__package__) + Vocabulary(documents=(Map,), after_move=(follow,))
