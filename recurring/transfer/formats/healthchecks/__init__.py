"""The checks that the API of Healthchecks lists."""
