from rules.common.files.importing import ImportCharacter
from rules.common.files.pictures import SetPicture
from rules.game import Vocabulary

VOCABULARY = Vocabulary(moves=(SetPicture, ImportCharacter))
