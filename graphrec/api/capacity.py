"""How many reviews this machine has the memory and the disk for."""

import math
import shutil

from graphrec.api.connection import Connection
from graphrec.errors import InputError
from graphrec.server.resources import MEGABYTE, available_megabytes, memory_for

GIGABYTE = 2**30
# The bytes of memory that each review takes at the peak of a training.
TRAINING_BYTES = 220
# What it is allowed in an evaluation, whose need depends on the methods.
EVALUATION_BYTES = 2000
# What a review takes on disk while it is imported. Three quarters of that stay.
DISK_BYTES = 320


def most_reviews(connection: Connection, bytes_each: int) -> int:
    """How many reviews fit in the memory that the private server leaves."""
    megabytes = available_megabytes()
    if connection.server:
        server = memory_for(megabytes, store=megabytes)
        megabytes = max(megabytes - server.heap - server.page_cache, megabytes // 2)
    return megabytes * MEGABYTE // bytes_each


def need_memory_to_train(connection: Connection, reviews: int) -> None:
    most = most_reviews(connection, TRAINING_BYTES)
    if reviews > most:
        raise InputError(
            f"Training on {reviews:,} reviews would take about "
            f"{reviews * TRAINING_BYTES / GIGABYTE:.1f} GB of memory, and there is "
            f"room for {most:,}. Nothing was written. Load with --core 5, which keeps "
            "the users and games that have five reviews each."
        )


def one_in_to_evaluate(connection: Connection, reviews: int) -> int:
    """1 if an evaluation has room for all users, and else one in how many it has."""
    one_in = math.ceil(reviews / most_reviews(connection, EVALUATION_BYTES)) or 1
    if one_in > 1:
        connection.progress.note(
            f"There is not the memory to evaluate on {reviews:,} reviews, so one user "
            f"in {one_in} is taken. Every method then learns from fewer reviews."
        )
    return one_in


def need_disk(connection: Connection, new_reviews: int) -> None:
    if not connection.server:
        return
    needed, free = new_reviews * DISK_BYTES, shutil.disk_usage(connection.home).free
    if needed > free:
        raise InputError(
            f"Storing {new_reviews:,} reviews would take about {needed / GIGABYTE:.1f} "
            f"GB, and the disk of {connection.home} has {free / GIGABYTE:.1f} GB free. "
            "Nothing was written. Free some space, or load with --core 5, which keeps "
            "the users and games that have five reviews each."
        )
