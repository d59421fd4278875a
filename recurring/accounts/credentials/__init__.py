"""The secrets that authenticate an account: passwords, logins, tokens and links."""
