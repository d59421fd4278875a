"""Turning due tasks into to-dos and runs, and the two drivers that do so each minute."""
