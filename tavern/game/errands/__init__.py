"""The barkeep's own life: the till by night, and one errand by day."""
