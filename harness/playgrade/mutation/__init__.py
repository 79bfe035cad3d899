"""Makes changed copies of a source file: planted bugs, and changes that do no harm. It runs nothing."""
