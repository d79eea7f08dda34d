"""A scene's optional map: drawing it, moving on it, and showing it."""
