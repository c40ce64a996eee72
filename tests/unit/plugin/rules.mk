$(BUILD)/tests/unit/plugin/plugin_test.o: private TEST_CFLAGS := -DGEN_DIR='"$(GEN)"'
$(BUILD)/tests/unit/plugin/plugin_test.run: $(BUILD)/protoc-gen-tfpb $(KINDS_SOURCES)
