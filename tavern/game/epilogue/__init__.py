"""The epilogue. Once a story is over there is nothing to spoil, so it reads the true world."""
