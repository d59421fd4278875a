"""What templates can call: filters, words for dates, and look-ups."""
