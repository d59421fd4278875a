"""A task's Record: what became of each occurrence in a range of days, with its checklist."""
