"""Tasks for so many times a week or a month: their count, and their ended periods."""
