"""What graphrec needs of the operating system: the clock, folders, files, downloads and safe text."""
