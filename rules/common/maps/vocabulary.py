from rules.common.maps import drawing
from rules.common.maps.following import follow
from rules.common.maps.moving import MoveToken
from rules.core.game import Vocabulary
from rules.core.maps import Map

VOCABULARY = Vocabulary(
    moves=(
        drawing.AddMap,
        drawing.RemoveMap,
        drawing.SetMapPicture,
        drawing.SetMapScale,
        drawing.SetMapGrid,
        drawing.MarkArea,
        drawing.EraseArea,
        drawing.SetFog,
        MoveToken,
    ),
    documents=(Map,),
    after_move=(follow,),
)
