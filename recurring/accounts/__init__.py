"""Accounts and households: who they are, how they prove it, and what is theirs."""
