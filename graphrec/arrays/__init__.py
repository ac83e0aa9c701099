"""Operations on arrays that know nothing of games, and names for the types of array."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.signedinteger]
Flags = NDArray[np.bool_]
