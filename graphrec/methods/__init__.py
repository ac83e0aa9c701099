"""The classic methods, behind the one contract in `contract`."""
