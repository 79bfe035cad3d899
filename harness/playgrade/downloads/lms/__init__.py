"""One module for each LMS's download. Each has `read(items) -> LayoutMatch`."""
