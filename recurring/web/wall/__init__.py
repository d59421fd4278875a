"""The pages that a link to a list opens with no login: the wall, and a sticker's page."""
