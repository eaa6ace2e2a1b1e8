"""Landing a release of an open-data source: as a candidate first, and then among the accepted."""
