"""The record of who changed what, and the answers that make a repeated request act once."""
