"""The sockets. The database is the record; they only deliver."""
