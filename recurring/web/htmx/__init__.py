"""Helpers for all pages: partial updates, duplicate submissions and concurrent edits."""
