"""What the clock does: it turns due tasks into to-dos and runs."""
