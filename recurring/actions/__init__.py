"""Carrying out an automation. Nothing here touches the database."""
