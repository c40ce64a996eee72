#!/usr/bin/python3
"""Compares what protoc makes of a tree of .proto files with a descriptor set.

Prints each difference. Exits with 0 if there is none, 1 if there is any, and 2 on an error.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

# Debian 12 packages no type stubs for protobuf.
from google.protobuf import text_format  # type: ignore[import]
from google.protobuf.descriptor import FieldDescriptor  # type: ignore[import]
from google.protobuf.descriptor_pb2 import FileDescriptorSet  # type: ignore[import]
from google.protobuf.message import DecodeError, Message  # type: ignore[import]

# These files come with protoc, so the tree does not state them.
WELL_KNOWN = "google/protobuf/"


def read_descriptors(path: Path) -> dict[str, Message]:
    try:
        files = FileDescriptorSet.FromString(path.read_bytes()).file
    except DecodeError as error:
        raise ValueError(f"{path} is not a FileDescriptorSet") from error
    for file in files:
        file.ClearField("source_code_info")  # comments and layout are ours to choose
    return {file.name: file for file in files if not file.name.startswith(WELL_KNOWN)}


def compile_tree(root: Path) -> dict[str, Message]:
    names = sorted(str(path.relative_to(root)) for path in root.rglob("*.proto"))
    if not names:
        raise ValueError(f"no .proto files under {root}")
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "tree.binpb")
        if subprocess.call(["protoc", f"--descriptor_set_out={output}", *names], cwd=root) != 0:
            raise ValueError(f"protoc could not compile {root}")
        return read_descriptors(output)


def show(field: FieldDescriptor, value: Any) -> str:
    if value is None:
        return "unset"
    if field.label == FieldDescriptor.LABEL_REPEATED:
        return "[" + ", ".join(show_element(field, element) for element in value) + "]"
    return show_element(field, value)


def show_element(field: FieldDescriptor, value: Any) -> str:
    if field.message_type:
        return f"{{{text_format.MessageToString(value, as_one_line=True)}}}"
    if field.enum_type:
        return str(field.enum_type.values_by_number[value].name)
    return repr(value)


def compare_by_name(
    prefix: str, ours: dict[str, Message], upstream: dict[str, Message]
) -> Iterator[str]:
    for name in ours | upstream:
        if name not in ours:
            yield f"{prefix}{name}: only upstream has it"
        elif name not in upstream:
            yield f"{prefix}{name}: upstream does not have it"
        else:
            yield from compare_messages(prefix + name, ours[name], upstream[name])


def compare_declarations(where: str, ours: Sequence[Any], upstream: Sequence[Any]) -> Iterator[str]:
    """Pairs declarations by name, so that one omission does not upset all that follow it."""
    our_names = {item.name: item for item in ours}
    upstream_names = {item.name: item for item in upstream}
    yield from compare_by_name(f"{where} ", our_names, upstream_names)

    our_order = [name for name in our_names if name in upstream_names]
    upstream_order = [name for name in upstream_names if name in our_names]
    for our_name, upstream_name in zip(our_order, upstream_order):
        if our_name != upstream_name:
            yield f"{where} {our_name}: out of order, upstream has {upstream_name} here"
            break


def compare_fields(where: str, ours: Message, upstream: Message) -> Iterator[str]:
    our_values, upstream_values = dict(ours.ListFields()), dict(upstream.ListFields())
    for field in our_values | upstream_values:
        here = f"{where}: {field.name}"
        our_value, upstream_value = our_values.get(field), upstream_values.get(field)
        if field in our_values and field in upstream_values and our_value == upstream_value:
            continue
        if field.message_type and field.label != FieldDescriptor.LABEL_REPEATED:
            yield from compare_messages(
                here, getattr(ours, field.name), getattr(upstream, field.name)
            )
        elif field.message_type and "name" in field.message_type.fields_by_name:
            yield from compare_declarations(here, our_value or [], upstream_value or [])
        else:
            yield f"{here} is {show(field, our_value)}, upstream's is {show(field, upstream_value)}"


def compare_messages(where: str, ours: Message, upstream: Message) -> list[str]:
    if ours == upstream:
        return []
    differences = list(compare_fields(where, ours, upstream))
    return differences or [f"{where}: differs in a field that this protobuf release cannot show"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("proto_dir", type=Path, metavar="PROTO_DIR")
    parser.add_argument("upstream", type=Path, metavar="UPSTREAM.binpb")
    arguments = parser.parse_args()
    try:
        upstream = read_descriptors(arguments.upstream)
        ours = compile_tree(arguments.proto_dir)
    except (OSError, ValueError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2

    differences = list(compare_by_name("", ours, upstream))
    print("\n".join(differences) or f"All {len(ours)} files match {arguments.upstream}")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
