"""Layouts: each has its checks, gives the rows their places, and chooses an arrangement."""
