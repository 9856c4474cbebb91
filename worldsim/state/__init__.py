"""The true world, and what each person believes about it."""
