"""Pure functions on arrays. Nothing here knows matplotlib or pandas."""
