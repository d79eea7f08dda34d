"""The write path, the log and snapshots. It draws no HTML."""
