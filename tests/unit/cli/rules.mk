# The tests of the command run it through a shell.
CLI_TESTS := $(filter $(BUILD)/tests/unit/cli/%,$(TESTS))

$(CLI_TESTS): $(BUILD)/tests/unit/cli/shell.o
$(CLI_TESTS:=.run): $(BUILD)/tfpb
-include $(BUILD)/tests/unit/cli/shell.d

$(BUILD)/tests/unit/cli/folder_test: $(BUILD)/src/cli/folder.o $(BUILD)/src/cli/console.o $(SYSTEM_OBJECTS)
