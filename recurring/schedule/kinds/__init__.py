"""The kinds of rule, a module each."""
