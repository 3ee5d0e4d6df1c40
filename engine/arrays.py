"""Names for the array types that the engine passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
# NumPy's type stubs turn unsigned arrays signed at every shift, so these name no element type.
Bits = NDArray[Any]  # of uint64
Words = NDArray[Any]  # of uint32
Flags = NDArray[np.bool_]
