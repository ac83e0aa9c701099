"""Pages, pictures and files for other programs."""
