"""Automations and monitors: the run queue, HTTP requests, scripts and health tracking."""
