"""Events: messages that tell a program what has happened to a to-do or a run.

`todos/store.py` notes which to-dos a transaction adds or changes the state of, and `runs.py` which
runs it ends. At the commit, `posting.py` puts their events in the outbox. Unlike other messages,
an event is written then, and not as it is sent, so nothing that happens later can change it.
"""
