"""What a person can do to a list and its members."""
