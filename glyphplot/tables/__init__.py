"""Reading a table's columns and names. Nothing here knows matplotlib."""
