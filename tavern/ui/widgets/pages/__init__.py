"""The ways in which a page of the notebook is set: as a list, or drawn.

Each drawing can be read without colour.
"""
