"""Housewar, as completed for play by mail in docs/housewar/rules.md."""
