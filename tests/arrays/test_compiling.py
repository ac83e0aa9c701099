import subprocess
import sys
from pathlib import Path

from graphrec.arrays.kernels import multiply

# numba tests each cache folder by making a temporary file in it. Permissions would not
# stop a test that runs as root, so that call is made to fail.
WITH_NO_WRITABLE_FOLDER = """
import tempfile

def refuse(*arguments, **options):
    raise PermissionError("read-only file system")

tempfile.TemporaryFile = refuse

import numpy as np
from scipy.sparse import csr_array

import graphrec.rank.top_k
from graphrec.arrays.kernels import Rows, dense_row_products

vectors = np.float32([[3, 4]])
print(dense_row_products(vectors, vectors, Rows.of(csr_array([[1]]))))
print(dense_row_products.stats.cache_path)
"""


def test_loops_run_where_no_cache_folder_is_writable():
    done = subprocess.run(
        [sys.executable, "-c", WITH_NO_WRITABLE_FOLDER], capture_output=True, text=True
    )
    assert done.stdout.split() == ["[25.]", "None"], done.stderr


def test_loops_are_cached_where_a_folder_is_writable():
    assert Path(multiply.stats.cache_path).is_dir()
