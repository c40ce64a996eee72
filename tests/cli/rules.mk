# The tests of the command run it through a shell.
CLI_TESTS := $(filter $(BUILD)/tests/cli/%,$(TESTS))

$(CLI_TESTS): $(BUILD)/tests/cli/shell.o
$(CLI_TESTS:=.run): $(BUILD)/tfpb
-include $(BUILD)/tests/cli/shell.d
