"""A play-by-email judge: free-text order sheets in, reports and maps out."""
