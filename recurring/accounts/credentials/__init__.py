"""The secrets that stand for an account: passwords, logins, tokens and links."""
