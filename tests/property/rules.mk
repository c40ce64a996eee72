$(BUILD)/tests/property/property_test.o: | $(KINDS_SOURCES)
$(BUILD)/tests/property/property_test: $(KINDS_OBJECTS)
