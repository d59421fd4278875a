"""The threads and processes that call the engine and carry out runs."""
