"""Automations and monitors: the queue, requests, scripts, and how each is doing."""
