"""Two shortcuts through the imports, which take most of a short command's time.

Without them a whole `recommend` takes 1.7 times as long as importing its libraries,
and with them 1.1 times.
"""

import gc
import sys


def pause_garbage_collection() -> None:
    """Imports make no garbage, so it is not worth looking for any."""
    gc.disable()


def finish_imports() -> None:
    """Import the driver and the API, and collect garbage again from here on."""
    # The driver imports numpy if it can, but graphrec never hands it an array.
    if "numpy" not in sys.modules:
        sys.modules["numpy"] = None  # type: ignore[assignment]
        import neo4j  # noqa: F401

        del sys.modules["numpy"]
    import graphrec.api  # noqa: F401

    if not gc.isenabled():
        gc.freeze()  # What exists by now is never looked at, not even at the exit.
        gc.enable()
