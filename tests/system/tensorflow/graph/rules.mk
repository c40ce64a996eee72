.PHONY: check-pointer-types

check-tensorflow: check-pointer-types

check-pointer-types: | $(GENERATED)
	tests/system/tensorflow/graph/check-pointer-types.sh '$(CC)' '$(CXX)' $(INCLUDES)
