"""The parts that screens are made of.

Words from the game, a pack or the player reach Textual only as `Content`, since it would read a
plain string as markup.
"""
