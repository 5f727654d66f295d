"""The judge: campaigns by mail, with their store, deadlines, letters and commands."""
