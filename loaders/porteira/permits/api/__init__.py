"""Getting a vintage from the GTA API: download, audit, and the refresh that chains them."""
