"""What all pages share: changing in place, acting once, and merging a save."""
