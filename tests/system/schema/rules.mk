# check-schema: fails unless protoc makes the descriptors in UPSTREAM_SCHEMA of proto/.
UPSTREAM_SCHEMA ?= $(SHARED)/schema/tensorflow-2.19.1.binpb

.PHONY: check-schema
check-schema:
	scripts/install-packages.sh protobuf-compiler libprotobuf-dev python3-protobuf
	scripts/check-schema.py proto $(UPSTREAM_SCHEMA)
