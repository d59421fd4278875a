"""The JSON that Donetick's API gives for a circle's chores."""
