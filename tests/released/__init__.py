"""What has been released keeps working. When a test here fails, mend the code and never the record."""
