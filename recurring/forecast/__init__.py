"""Predicts and explains occurrences, by running the engine's `plan` ahead and saving nothing."""
