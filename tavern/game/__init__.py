"""Nights and days: the evening's rules, the menus and the notebook."""
