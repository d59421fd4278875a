"""Writing an import's draft to the database."""
