from rules.common.roll_tables import editing
from rules.common.roll_tables.record import RollTable
from rules.common.roll_tables.rolling import RolledOnTable, RollOnTable
from rules.core.game import Vocabulary

VOCABULARY = Vocabulary(
    moves=(
        editing.AddRollTable,
        editing.ImportRollTable,
        editing.EditRollTable,
        editing.ShareRollTable,
        editing.PutBack,
        editing.RemoveRollTable,
        RollOnTable,
    ),
    events=(RolledOnTable,),
    documents=(RollTable,),
)
