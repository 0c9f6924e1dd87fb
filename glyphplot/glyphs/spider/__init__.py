"""The spider: stars that lie on one web."""
