"""Data that CalDAV clients store with to-dos. Pages and exports read it too."""
