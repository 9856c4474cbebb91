"""The save file, and the session that writes each move to it."""
