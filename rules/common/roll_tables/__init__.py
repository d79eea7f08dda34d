"""Roll tables: by weight or by dice range, typed in or imported."""
