"""Elementary functions on packs. A call to the C library would handle one lane at a time."""

import numpy as np

from engine.arrays import Floats
from engine.compiled.kernel import inlined
from engine.compiled.lanes import bits_of, from_bits

LOG2_E = 1.4426950408889634
LN2_HEAD = 0.6931471803691238  # ends in zero bits, so that its small multiples are exact
LN2_TAIL = 1.9082149292705877e-10
ROUNDER = 1.5 * 2.0**52  # adding it leaves the nearest integer in the low bits
EXP_LIMIT = 700.0
ONE_BITS, ROOT_HALF_BITS, TWO_52_BITS = 0x3FF << 52, 0x3FE6A09E667F3BCD, 0x433 << 52
MANTISSA = 2**52 - 1


@inlined
def exp(x: Floats) -> Floats:
    """e^x to two units in the last place. 0 below −700, and never more than e^700."""
    x = np.minimum(x, EXP_LIMIT)
    rounded = x * LOG2_E + ROUNDER
    doublings = rounded - ROUNDER
    r = x - doublings * LN2_HEAD - doublings * LN2_TAIL
    r2 = r * r
    r4 = r2 * r2
    # Taylor's series, grouped so that the terms do not wait for each other.
    low = r2 * (1 / 2 + r * (1 / 6))
    middle = (1 / 24 + r * (1 / 120)) + r2 * (1 / 720 + r * (1 / 5040))
    high = (1 / 40320 + r * (1 / 362880)) + r2 * (1 / 3628800 + r * (1 / 39916800))
    series = 1.0 + (r + (low + r4 * (middle + r4 * (high + r4 * (1 / 479001600)))))
    return np.where(x > -EXP_LIMIT, series * from_bits((bits_of(rounded) + 1023) << 52), 0.0)


@inlined
def log(x: Floats) -> Floats:
    """ln x to three units in the last place. About −709 at 0, so that 0 ln 0 comes out as 0."""
    # x = 2^doublings × m, with m between 1/√2 and √2.
    shifted = bits_of(x) + (ONE_BITS - ROOT_HALF_BITS)
    doublings = from_bits(shifted >> 52 | TWO_52_BITS) - (2.0**52 + 1023)
    m = from_bits((shifted & MANTISSA) + ROOT_HALF_BITS)
    s = (m - 1.0) / (m + 1.0)
    s2 = s * s
    s4 = s2 * s2
    s8 = s4 * s4
    # ln m = 2 artanh s, by its series.
    low = (2 / 3 + s2 * (2 / 5)) + s4 * (2 / 7 + s2 * (2 / 9))
    high = (2 / 11 + s2 * (2 / 13)) + s4 * (2 / 15 + s2 * (2 / 17)) + s8 * (2 / 19)
    rest: Floats = s * s2 * (low + s8 * high) + doublings * LN2_TAIL
    return doublings * LN2_HEAD + (2.0 * s + rest)
