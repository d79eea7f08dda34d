"""The games. Only `rules.registry` imports one."""
