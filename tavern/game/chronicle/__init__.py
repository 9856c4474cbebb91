"""What came of the barkeep's words: the record of it, what is seen of it, and how it is told."""
