"""The files that other to-do apps export."""
