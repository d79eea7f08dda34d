"""A deck of cards and the hands dealt from it, for any game."""
