"""The pages of Settings and Vacations, and what their forms do."""
