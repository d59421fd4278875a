"""A self-hosted to-do list for everything that repeats."""
