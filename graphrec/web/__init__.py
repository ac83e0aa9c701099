"""The HTTP interface: parse, call the API, encode."""
