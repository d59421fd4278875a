"""The pages of tasks: their list, each one's page, and its form."""
