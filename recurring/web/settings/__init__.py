"""The Settings page, and what its forms do."""
