"""Shapes, and the one artist that draws them. Nothing here knows pandas."""
