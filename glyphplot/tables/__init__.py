"""From a table to values in 0..1. Nothing here knows matplotlib."""
