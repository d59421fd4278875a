"""What is to come, and why: the engine's plan, run ahead with nothing saved."""
