"""What a node's or router's function may do, worked out from its source. Nothing of the user's is ever called.

`statements.read` follows each way through a body. What it cannot know is `Unknown`, and never a guess.
"""
