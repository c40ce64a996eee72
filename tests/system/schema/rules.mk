# check-schema: fails unless protoc makes the descriptors in UPSTREAM_SCHEMA of proto/.
UPSTREAM_SCHEMA ?= $(SHARED)/schema/tensorflow-and-serving-2.19.1.binpb
DEV_PACKAGES += python3-protobuf

.PHONY: check-schema
check-schema:
	scripts/check-schema.py proto $(UPSTREAM_SCHEMA)
