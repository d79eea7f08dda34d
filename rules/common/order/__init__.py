"""An ordinary initiative order, for the games that take turns down a list."""
