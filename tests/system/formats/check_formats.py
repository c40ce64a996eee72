#!/usr/bin/python3
"""Compares the command's text and JSON with protoc's and Python's, on every file of a corpus.

Usage: check_formats.py TFPB DESCRIPTOR_SET CORPUS_DIR
"""

import csv
import hashlib
import subprocess
import sys
from pathlib import Path
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool  # type: ignore[import]
from google.protobuf import json_format, message_factory


def run(command: list[str], data: bytes) -> bytes:
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def check(tfpb: str, schema: str, pool: Any, name: str, data: bytes, digest: str) -> list[str]:
    """Returns the checks that fail."""
    descriptor = pool.FindMessageTypeByName(name)
    message_class = message_factory.MessageFactory(pool).GetPrototype(descriptor)
    message = message_class.FromString(data)

    def convert(source: str, target: str, content: bytes) -> bytes:
        options = ["--type", name, "--from", source, "--to", target, "--canonical"]
        return run([tfpb, "convert", *options, "-"], content)

    def reads_back(source: str, content: bytes) -> bool:
        return hashlib.sha256(convert(source, "binary", content)).hexdigest() == digest

    protoc = ["protoc", f"--descriptor_set_in={schema}", f"--decode={name}", descriptor.file.name]
    text = convert("binary", "text", data)
    json = convert("binary", "json", data)
    read_by_python = json_format.Parse(json, message_class(), descriptor_pool=pool)
    python_json = json_format.MessageToJson(message, descriptor_pool=pool).encode()
    results = {
        "text is protoc's": text == run(protoc, data),
        "text reads back": reads_back("text", text),
        "JSON reads back": reads_back("json", json),
        "Python reads our JSON": read_by_python.SerializeToString(deterministic=True)
        == message.SerializeToString(deterministic=True),
        "we read Python's JSON": reads_back("json", python_json),
    }
    return [title for title, holds in results.items() if not holds]


def main(tfpb: str, schema: str, corpus: str) -> int:
    pool = descriptor_pool.DescriptorPool()
    for file in descriptor_pb2.FileDescriptorSet.FromString(Path(schema).read_bytes()).file:
        pool.Add(file)
    index = Path(corpus, "index.tsv").read_text().splitlines()
    rows = list(csv.DictReader(index, delimiter="\t"))
    failures = 0
    for row in rows:
        data = Path(corpus, row["file"]).read_bytes()
        for title in check(tfpb, schema, pool, row["type"], data, row["canonical_sha256"]):
            print(f"{row['file']}: not true: {title}", file=sys.stderr)
            failures += 1
    print(f"{len(rows)} files, {failures} failures")
    return 1 if failures or not rows else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
