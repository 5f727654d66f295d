"""The referee's desk: why a round went as it did, what else could have, and its record."""
