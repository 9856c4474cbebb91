"""The studio: samples, their rules and lint, to keep beside an editor."""
