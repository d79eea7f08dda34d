"""Pictures, characters as files, and tables from spreadsheets."""
