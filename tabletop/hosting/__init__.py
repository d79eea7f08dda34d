"""Running the site: its data folder, its addresses and its server."""
