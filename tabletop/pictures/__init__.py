"""Picture files: encoding, storage and quotas."""
