"""Games between computer players: playing many, keeping them, and summing them up."""
