"""Fitted scales for values, colours and areas, and the spec that holds them. None ever changes."""
