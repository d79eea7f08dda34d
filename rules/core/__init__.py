"""Documents, the state, moves and events, and the interface of a game."""
