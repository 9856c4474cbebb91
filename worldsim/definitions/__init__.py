"""What authors write: validated models, and the language of conditions."""
