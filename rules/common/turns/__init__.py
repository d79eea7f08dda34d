"""Taking turns: rounds, held turns, and an initiative order."""
