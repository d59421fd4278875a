"""What a household does every day, timed after three years and on its first day."""
