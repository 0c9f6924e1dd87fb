"""Pure functions from arrays to positions. Nothing here knows matplotlib or pandas."""
