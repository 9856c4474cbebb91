"""The forms of English words, in British spelling."""
