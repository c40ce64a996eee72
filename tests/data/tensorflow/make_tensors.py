#!/usr/bin/env python3
"""Usage: make_tensors.py LIBTENSORFLOW PROTO_DIR

Prints tensors.tsv. Each line is a TensorProto in text format, and what TF_TensorFromProto makes of
it: "error", or the dtype's size and each number's bits or each string's bytes in hex.
"""
import ctypes
import random
import subprocess
import sys
from collections.abc import Iterator

TF_STRING = 7
TF_TSTRING_SIZE = 24

INTS = ["1", "-2", "70000", "-2147483648", "2147483647", "200", "9"]
REALS = ["1.5", "-0.0", "nan", "-inf", "1e-40", "3", "7"]
BITS = ["15360", "32768", "32257", "65535", "80897", "-2", "1"]
FLOAT8 = [rf'"\x{byte:02x}"' for byte in (0x38, 0x80, 0x7F, 0xFF, 0, 1, 2)]

# Each dtype's list field, the bytes in an element, and values that test its edges.
DTYPES: dict[str, tuple[str, int, list[str]]] = {
    "FLOAT": ("float_val", 4, REALS),
    "DOUBLE": ("double_val", 8, REALS),
    "COMPLEX64": ("scomplex_val", 8, REALS),
    "COMPLEX128": ("dcomplex_val", 16, REALS),
    "HALF": ("half_val", 2, BITS),
    "BFLOAT16": ("half_val", 2, BITS),
    "BOOL": ("bool_val", 1, ["true", "false", "true", "true", "false", "false", "true"]),
    "INT64": ("int64_val", 8, ["-9223372036854775808", "9223372036854775807", *INTS[:5]]),
    "UINT32": ("uint32_val", 4, ["4294967295", "2147483648", "0", "1", "2", "3", "4"]),
    "UINT64": ("uint64_val", 8, ["18446744073709551615", "4294967296", "0", "1", "2", "3", "4"]),
    "STRING": ("string_val", 1, ['"a"', r'"b\0c"', '""', r'"\xff"', f'"{"long" * 8}"', '"f"']),
    **{name: ("int_val", 4, INTS) for name in ("INT32", "QINT32")},
    **{name: ("int_val", 2, INTS) for name in ("INT16", "UINT16", "QINT16", "QUINT16")},
    **{name: ("int_val", 1, INTS)
       for name in ("INT8", "UINT8", "QINT8", "QUINT8", "INT4", "UINT4")},
    **{f"FLOAT8_{name}": ("float8_val", 1, FLOAT8)
       for name in ("E5M2", "E4M3FN", "E4M3FNUZ", "E4M3B11FNUZ", "E5M2FNUZ")},
}


def tensor(dtype: str, dims: list[int], *fields: str) -> str:
    shape = " ".join(f"dim {{ size: {size} }}" for size in dims)
    return " ".join([f"dtype: DT_{dtype} tensor_shape {{ {shape} }}", *fields]).strip()


def content(data: bytes) -> str:
    return 'tensor_content: "' + "".join(f"\\x{byte:02x}" for byte in data) + '"'


def listed(field: str, values: list[str]) -> str:
    if field == "float8_val":
        return f"{field}: {' '.join(values)}"
    return f"{field}: [{', '.join(values)}]"


def cases_of_each_dtype() -> Iterator[str]:
    generator = random.Random(1)
    for dtype, (field, size, values) in DTYPES.items():
        yield tensor(dtype, [2])
        yield tensor(dtype, [], listed(field, values[:2]))
        yield tensor(dtype, [3, 0], listed(field, values[:2]))
        yield tensor(dtype, [3], listed(field, values[:1]))
        yield tensor(dtype, [2, 3], listed(field, values[:3]))
        yield tensor(dtype, [len(values)], listed(field, values))
        yield tensor(dtype, [2], listed(field, values))
        yield tensor(dtype, [2], "float_val: 1" if field == "int_val" else "int_val: 1")
        data = generator.randbytes(2 * size)
        yield tensor(dtype, [2], content(data), listed(field, values))
        yield tensor(dtype, [3], content(data))
        yield tensor(dtype, [2], content(data + b"\0"))


def special_cases() -> Iterator[str]:
    for data in (b"\1\0\1", b"\1\0\2", b"\xff\0\0"):
        yield tensor("BOOL", [3], content(data))
    for data in (b"\1\3ab\0c", b"\0\0", b"\0", b"\1\3ab\0", b"\1\3ab\0cd", b"\x81\0\0a", b"\0\x80",
                 b"\x82\1\1" + b"x" * 131, b"\x81\x80\x80\x80\x10\0a", b"\x81\x80\x80\x80\x80\0\0a",
                 b"\xff\xff\xff\xff\x0f\2a"):
        yield tensor("STRING", [2], content(data))
    for dims in ([-1], [2, -1], [-2], [0, -1], [2**62, 2], [2**62, 4], [2**32, 2**32],
                 [0, 2**62, 4], [2**62, 4, 0], [2**62, 2, 0], [2**63 - 1, 0],
                 [1] * 254, [1] * 255):
        yield tensor("FLOAT", dims, "float_val: 1")
    yield "dtype: DT_INT32 int_val: 5"
    yield tensor("INVALID", [1])
    yield tensor("INVALID", [0])
    yield "dtype: 99"


class Buffer(ctypes.Structure):
    _fields_ = [("data", ctypes.c_char_p), ("length", ctypes.c_size_t), ("free", ctypes.c_void_p)]


class Runtime:
    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)

    def call(self, name: str, *arguments: object) -> int:
        """Calls a function whose arguments and result are pointers or of their size."""
        function = getattr(self.library, name)
        function.restype = ctypes.c_size_t
        words = [ctypes.c_size_t(item) if isinstance(item, int) else item for item in arguments]
        return int(function(*words))

    def strings(self, data: int, count: int) -> list[str]:
        return ["s" + ctypes.string_at(self.call("TF_StringGetDataPointer", string),
                                       self.call("TF_StringGetSize", string)).hex()
                for string in range(data, data + count * TF_TSTRING_SIZE, TF_TSTRING_SIZE)]

    def decode(self, wire: bytes, is_complex: bool) -> str:
        status = self.call("TF_NewStatus")
        result = self.call("TF_AllocateTensor", 1, 0, 0, 4)
        self.call("TF_TensorFromProto", ctypes.byref(Buffer(wire, len(wire))), result, status)
        if self.call("TF_GetCode", status) & 0xFF:
            return "error"
        dtype = self.call("TF_TensorType", result) & 0xFF
        size = self.call("TF_DataTypeSize", dtype)
        count = self.call("TF_TensorElementCount", result)
        if count == 0:  # TF_TensorData would crash
            return str(size)
        data = self.call("TF_TensorData", result)
        if dtype == TF_STRING:
            return " ".join([str(size), *self.strings(data, count)])
        raw = ctypes.string_at(data, self.call("TF_TensorByteSize", result))
        width = len(raw) // count // (2 if is_complex else 1)
        numbers = [int.from_bytes(raw[at:at + width], sys.byteorder)
                   for at in range(0, len(raw), width)]
        return " ".join([str(size), *(f"{number:0{2 * width}x}" for number in numbers)])


def main(library: str, proto_dir: str) -> None:
    runtime = Runtime(library)
    encode = ["protoc", f"-I{proto_dir}", "--encode=tensorflow.TensorProto",
              "tensorflow/core/framework/tensor.proto"]
    for text in [*cases_of_each_dtype(), *special_cases()]:
        wire = subprocess.check_output(encode, input=text.encode())
        print(text, runtime.decode(wire, "COMPLEX" in text), sep="\t", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
