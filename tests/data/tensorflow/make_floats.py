#!/usr/bin/env python3
"""Prints, for each narrow floating-point dtype, the CRC-32 of all its values as NumPy widens them.

The floats are in the order of their bit patterns, little-endian, with each NaN as 0x7fc00000.
"""
import zlib

import ml_dtypes  # type: ignore
import numpy  # type: ignore

for name in ("float16", "bfloat16", "float8_e5m2", "float8_e4m3fn", "float8_e4m3fnuz",
             "float8_e4m3b11fnuz", "float8_e5m2fnuz"):
    dtype = numpy.dtype(getattr(ml_dtypes, name, name))
    floats = numpy.arange(256 ** dtype.itemsize).astype(f"u{dtype.itemsize}").view(dtype)
    floats = floats.astype("f4")
    bits = numpy.where(numpy.isnan(floats), 0x7fc00000, floats.view("u4")).astype("<u4")
    print(f"{name}\t{zlib.crc32(bits.tobytes()):08x}")
