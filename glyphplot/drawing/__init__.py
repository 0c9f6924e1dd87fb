"""Shapes, and the artist that draws them. Nothing here knows pandas."""
