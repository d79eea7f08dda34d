from rules.common.sheets.archiving import Archive, DeleteCharacter, Duplicate
from rules.common.sheets.history import Revert
from rules.common.sheets.pasting import Paste
from rules.common.sheets.sharing import Claim, Give, Share, ShareByDefault
from rules.common.sheets.spending import Spend
from rules.core.game import Vocabulary

VOCABULARY = Vocabulary(
    moves=(Share, ShareByDefault, Give, Claim, Paste, Spend, Revert, Duplicate, Archive, DeleteCharacter)
)
