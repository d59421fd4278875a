"""Tries the operator's settings for real, for `recurring check` and the admin's overview."""
