"""Craft's notation: from a line of text to an order or a notice."""
