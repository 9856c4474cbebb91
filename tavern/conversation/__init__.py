"""Social moves and the two engines that choose them. Structured data only: no words."""
