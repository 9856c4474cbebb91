"""Stories: how one begins, how it is getting on, and how it ends."""
