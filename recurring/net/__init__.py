"""The one door to the network, and which addresses may be reached through it."""
