"""What surrounds the game itself: safety, clocks, notes, tables and game nights."""
