"""Transports, with one module for each type of channel.

Each module has `prepare(channel, message)`, which may read the database. It returns an `Attempt`: a
callable that does the sending and can run on any thread.
"""
