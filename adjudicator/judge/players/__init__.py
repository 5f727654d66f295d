"""What players, and people who would like to be, say to the judge."""
