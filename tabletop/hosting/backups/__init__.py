"""The database, secret and pictures in one file: making it, checking it and putting it back."""
