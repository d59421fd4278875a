"""The pages of a list: its to-dos, people, board and activity."""
