# The tests' own schemas: every kind of field, proto2's defaults, and the well-known types.
KINDS_PROTOS := $(notdir $(wildcard tests/data/schemas/*.proto))
KINDS_GEN := $(GEN)/kinds
KINDS_SOURCES := $(foreach suffix,.tfpb.c .pb-c.c,$(KINDS_PROTOS:%.proto=$(KINDS_GEN)/%$(suffix)))
KINDS_OBJECTS := $(call objects,$(KINDS_SOURCES))

$(KINDS_SOURCES) &: $(wildcard tests/data/schemas/*.proto) $(BUILD_PLUGIN)
	$(call generate,$(KINDS_GEN),$(KINDS_PROTOS),tests/data/schemas)

$(KINDS_OBJECTS): private PRIVATE_INCLUDES := -I$(KINDS_GEN)
$(call objects,$(call files_in,tests,*.c)): | $(KINDS_SOURCES)
$(TESTS): $(KINDS_OBJECTS)
-include $(KINDS_OBJECTS:.o=.d)
