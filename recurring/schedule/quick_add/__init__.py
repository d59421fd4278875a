"""Parses a quick-add line into a title, a schedule, and marks such as #Home or +tag."""
