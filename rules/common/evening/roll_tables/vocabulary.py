from rules.common.evening.roll_tables import keeping
from rules.common.evening.roll_tables.drawing import RolledOnTable, RollOnTable
from rules.common.evening.roll_tables.record import RollTable
from rules.game import Vocabulary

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
