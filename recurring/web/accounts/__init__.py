"""Signing in, signing up, and getting back into an account."""
