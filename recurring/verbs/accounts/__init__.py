"""What a person can do to an account, its access and its channels."""
