"""The local web page for marking. Its routes and their JSON are internal, and may change in any version."""
