"""Reading and writing files, a module for each format."""
