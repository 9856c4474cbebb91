"""The town by day."""
