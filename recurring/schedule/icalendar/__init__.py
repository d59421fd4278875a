"""Reading an RFC 5545 rule as a schedule."""
