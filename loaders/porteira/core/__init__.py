"""What every package needs: errors, settings, safe files, threads, progress and privacy."""
