"""What CalDAV clients leave with to-dos, which pages and exports read too."""
