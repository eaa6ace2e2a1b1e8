"""What lies outside the home: HTTP, a folder or S3, and Glue."""
