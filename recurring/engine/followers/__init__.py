"""Tasks that come after another: what triggers them, and what stops them."""
