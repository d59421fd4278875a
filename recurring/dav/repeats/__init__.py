"""Handles recurring to-dos created in a client: a VTODO with an RRULE becomes a task."""
