"""From a table to an artist: values, colours and marks for each row."""
