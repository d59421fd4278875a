"""The verbs: one function for each action that a person can take, grouped by what it acts on."""
