"""Reading a file into a draft of all that it would add, and reporting on it."""
