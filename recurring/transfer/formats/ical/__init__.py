"""Reading and writing iCalendar files."""
