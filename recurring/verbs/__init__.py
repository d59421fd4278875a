"""All that a person can do, a file for each noun."""
