"""The classic methods. contract.py has the interface, and registry.py the names."""
