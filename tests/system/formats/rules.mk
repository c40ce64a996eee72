# check-formats: the whole corpus against protoc and Python, and numbers where the point is a comma.
COMMA_LOCALE := LOCPATH=$(BUILD)/locales LC_ALL=de_DE.UTF-8
DEV_PACKAGES += python3-protobuf locales

.PHONY: check-formats
check-formats: $(BUILD)/tfpb $(BUILD)/tests/unit/format/lexical/number_test
	tests/system/formats/check_formats.py $(BUILD)/tfpb $(GEN)/schema.binpb $(SHARED)/corpus
	@mkdir -p $(BUILD)/locales
	localedef -i de_DE -f UTF-8 $(BUILD)/locales/de_DE.UTF-8
	test "$$(env $(COMMA_LOCALE) locale decimal_point)" = ,
	env $(COMMA_LOCALE) $(BUILD)/tests/unit/format/lexical/number_test
