"""A self-hosted to-do list for everything that repeats."""

__version__ = "0.3.0"
