"""Properties that every registered game must have, checked over seeded evenings of random play."""
