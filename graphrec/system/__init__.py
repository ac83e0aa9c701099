"""The operating system's side: the clock, folders, files, downloads and safe text."""
