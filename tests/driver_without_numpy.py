"""A plugin that imports the driver as the command line does, before any test can.

A numpy value among a statement's parameters then fails here as it would there.
"""

from graphrec.cli.start_up import finish_imports

finish_imports()
