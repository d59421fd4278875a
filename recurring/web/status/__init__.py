"""The Status page, whose rows a link that only reads shows too."""
