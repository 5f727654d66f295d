"""From the text of a line to what it says, before the position is consulted."""
