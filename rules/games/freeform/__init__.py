"""Freeform: for any other RPG, which a GM can define: its sheet, its rolls and its turns."""
