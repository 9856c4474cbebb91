"""Tools that play or inspect the game without a person at the keys."""
