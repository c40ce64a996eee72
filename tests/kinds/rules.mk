# A schema with every kind of field, for the tests of messages and of the wire format.
KINDS_PROTOS := kinds.proto defaults.proto
KINDS_GEN := $(GEN)/kinds
KINDS_SOURCES := $(foreach suffix,.tfpb.c .pb-c.c,$(KINDS_PROTOS:%.proto=$(KINDS_GEN)/%$(suffix)))
KINDS_OBJECTS := $(call objects,$(KINDS_SOURCES))
KINDS_USERS := $(filter $(BUILD)/tests/message/% $(BUILD)/tests/wire/%,$(TESTS))

$(KINDS_SOURCES) &: $(addprefix tests/kinds/,$(KINDS_PROTOS)) $(BUILD_PLUGIN)
	$(call generate,$(KINDS_GEN),$(KINDS_PROTOS),tests/kinds)

$(KINDS_USERS:=.o): | $(KINDS_SOURCES)
$(KINDS_USERS): $(KINDS_OBJECTS)
-include $(KINDS_OBJECTS:.o=.d)
