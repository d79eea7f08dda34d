from rules.common.roll_tables import keeping
from rules.common.roll_tables.drawing import RolledOnTable, RollOnTable
from rules.common.roll_tables.record import RollTable
from rules.core.game import Vocabulary

VOCABULARY = Vocabulary(
    moves=(
        keeping.AddRollTable,
        keeping.ImportRollTable,
        keeping.EditRollTable,
        keeping.ShareRollTable,
        keeping.PutBack,
        keeping.RemoveRollTable,
        RollOnTable,
    ),
    events=(RolledOnTable,),
    documents=(RollTable,),
)
