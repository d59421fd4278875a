"""Signing in by the header of a proxy that has a login of its own."""
