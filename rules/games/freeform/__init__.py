"""Freeform: a sheet of your own making and an initiative order, for any other RPG."""
