# check-process: tfpb beside other copies of protoc-c's code, and beside AddressSanitizer.
.PHONY: check-process
check-process: $(BUILD)/libtfpb.so
	tests/system/process/check.sh $(BUILD) $(GEN)
