"""Reading the lines of a sheet: their words, and whether the rules allow what they order."""
