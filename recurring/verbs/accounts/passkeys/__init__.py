"""Adding, using, renaming and removing passkeys."""
