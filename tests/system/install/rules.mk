# Checks of the installed product, as a user meets it; see docs/packaging.md.

DEV_PACKAGES += g++ cmake meson git

.PHONY: check-install check-build-variables check-upstream-tree update-symbols

check-install: all
	tests/system/install/check-install.sh BUILD=$(BUILD) GEN=$(GEN)

check-build-variables:
	tests/system/install/check-build-variables.sh

check-upstream-tree:
	prefix=$$($(TENSORFLOW_ENV)) && \
	$(MAKE) all check BUILD=$(BUILD)/upstream GEN=$(BUILD)/upstream/gen \
		PROTO_DIR=$$prefix/lib/python3.11/site-packages/tensorflow/include

# Adds the library's new tfpb_ names to the committed list, and drops those that have gone.
update-symbols: $(BUILD)/libtfpb.so
	tests/system/install/update-symbols.sh $< $(VERSION)

# The linter needs the header that check-own-schema.sh makes with the installed plugin.
OWN_GEN := $(GEN)/own-schema
tidy/tests/system/install/own_schema.c: private PRIVATE_INCLUDES = -I$(OWN_GEN)
tidy/tests/system/install/own_schema.c: $(OWN_GEN)/job.tfpb.h

$(OWN_GEN)/job.tfpb.h: docs/own-schemas.md $(BUILD_PLUGIN)
	@mkdir -p $(@D)
	tests/system/install/doc-block.sh proto >$(@D)/job.proto
	$(call generate,$(@D),job.proto,$(@D) proto)
