"""How a person gets from goals to a deed, and what they make of the result."""
