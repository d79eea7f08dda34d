"""What every game has."""
