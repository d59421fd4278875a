"""Reading a typed line: its title, its schedule and its marks."""
