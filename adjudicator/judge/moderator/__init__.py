"""What a moderator may do, from the command line and by mail alike."""
