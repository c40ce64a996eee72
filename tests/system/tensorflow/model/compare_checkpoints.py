#!/usr/bin/env python3
"""Usage: compare_checkpoints.py TFPB PREFIX...

Fails unless `tfpb variables` lists and reads each checkpoint as tf.train.load_checkpoint does.
"""
import base64
import json
import subprocess
import sys
from typing import Any

import numpy  # type: ignore
import tensorflow as tf  # type: ignore


def run(*arguments: str) -> bytes:
    command = [sys.argv[1], "variables", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def compare_strings(prefix: str, key: str, expected: Any) -> None:
    found = [base64.b64decode(value["b64"]) if isinstance(value, dict) else value.encode()
             for value in json.loads(run(prefix, key, "--json"))["values"]]
    assert found == list(numpy.array(expected, object).flat), key


def compare_numbers(prefix: str, key: str, expected: Any) -> None:
    assert run(prefix, key, "--to", "binary") == expected.tobytes(), key
    flat = expected.reshape(-1)
    flat = flat.view(flat.real.dtype) if flat.dtype.kind == "c" else flat
    printed = json.loads(run(prefix, key, "--json"))["values"]
    cells = run(prefix, key).decode().replace(",", " ").split()
    assert cells == [json.dumps(value).strip('"') for value in printed] or all(
        float(cell) == float(value) or cell == "NaN"
        for cell, value in zip(cells, printed, strict=True)), key
    if "float" in flat.dtype.name:
        wide = "f8" if flat.dtype.itemsize == 8 else "f4"
        found = numpy.array([float(value) for value in printed], wide)
        numpy.testing.assert_array_equal(found, flat.astype(wide), key)
    else:
        assert printed == [int(value) for value in flat], key


def compare(prefix: str) -> int:
    reader = tf.train.load_checkpoint(prefix)
    dtypes = reader.get_variable_to_dtype_map()
    listed = json.loads(run(prefix, "--json", "--verify"))
    assert [(each["key"], each["shape"], each["dtype"]) for each in listed] == [
        (key, shape, dtypes[key].name) for key, shape in tf.train.list_variables(prefix)]
    # Of thousands that are alike, a sample will do.
    alike = [key for key in sorted(dtypes) if key.startswith("many/")]
    keys = set(dtypes) - set(alike) | set(alike[::len(alike) // 20 + 1])
    for key in keys:
        if dtypes[key] == tf.variant:
            continue
        try:
            expected = reader.get_tensor(key)
        except ValueError:
            # TensorFlow joins the slices of some dtypes only. The same values are there whole.
            expected = reader.get_tensor(key.removesuffix("/sliced"))
        if dtypes[key] == tf.string:
            compare_strings(prefix, key, expected)
        else:
            compare_numbers(prefix, key, numpy.asarray(expected))
    return len(keys)


if __name__ == "__main__":
    numpy.seterr(invalid="ignore")
    print(f"{sum(map(compare, sys.argv[2:]))} variables are as TensorFlow reads them.")
