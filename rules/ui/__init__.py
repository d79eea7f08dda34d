"""Cards, controls, forms and charts, as frozen values."""
