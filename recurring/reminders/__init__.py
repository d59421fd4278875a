"""Reminders and other messages: when they are due, what they say, and how they are sent."""
