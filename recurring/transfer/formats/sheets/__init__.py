"""Spreadsheets: CSV and .xlsx."""
