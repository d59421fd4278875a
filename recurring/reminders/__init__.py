"""Telling people things: when, what, and the outbox that it waits in."""
