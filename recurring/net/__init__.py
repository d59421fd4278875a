"""All outgoing HTTP requests, and the rules on which addresses they may reach."""
