"""What a download leaves in its store, for the commands that write it and those that read it."""
