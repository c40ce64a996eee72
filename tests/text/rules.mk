# The tests of text format and JSON use tests/kinds/ and the well-known types.
KNOWN_GEN := $(GEN)/formats
KNOWN_PROTOS := known.proto $(patsubst %,google/protobuf/%.proto,duration field_mask struct timestamp)
KNOWN_SOURCES := $(foreach suffix,.tfpb.c .pb-c.c,$(KNOWN_PROTOS:%.proto=$(KNOWN_GEN)/%$(suffix)))
KNOWN_OBJECTS := $(call objects,$(KNOWN_SOURCES))
FORMAT_TESTS := $(filter $(BUILD)/tests/text/%,$(TESTS))

$(KNOWN_SOURCES) &: tests/text/known.proto $(BUILD_PLUGIN)
	$(call generate,$(KNOWN_GEN),$(KNOWN_PROTOS),tests/text)

$(KNOWN_OBJECTS): private PRIVATE_INCLUDES := -I$(KNOWN_GEN)
$(FORMAT_TESTS:=.o): | $(KINDS_SOURCES)
$(FORMAT_TESTS): $(KINDS_OBJECTS) $(KNOWN_OBJECTS)
-include $(KNOWN_OBJECTS:.o=.d)

# check-formats: the whole corpus against protoc and Python, and numbers where the point is a comma.
COMMA_LOCALE := LOCPATH=$(BUILD)/locales LC_ALL=de_DE.UTF-8

.PHONY: check-formats
check-formats: $(BUILD)/tfpb $(BUILD)/tests/text/number_test
	scripts/install-packages.sh protobuf-compiler python3-protobuf locales
	tests/text/check_formats.py $(BUILD)/tfpb $(GEN)/schema.binpb $(SHARED)/corpus
	@mkdir -p $(BUILD)/locales
	localedef -i de_DE -f UTF-8 $(BUILD)/locales/de_DE.UTF-8
	test "$$(env $(COMMA_LOCALE) locale decimal_point)" = ,
	env $(COMMA_LOCALE) $(BUILD)/tests/text/number_test
