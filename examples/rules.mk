# check-tensorflow: runs the examples and the bridge's tests against conda-forge's libtensorflow.
# LIBTENSORFLOW=PREFIX names another installation of it.
LIBTENSORFLOW ?= $(eval LIBTENSORFLOW := \
	$$(shell scripts/conda-env.sh libtensorflow))$(LIBTENSORFLOW)
# After the system's folders, since a conda prefix has its own zlib and more.
LIBTENSORFLOW_CFLAGS = -idirafter $(LIBTENSORFLOW)/include
LIBTENSORFLOW_LIBS = -L$(LIBTENSORFLOW)/lib -Wl,-rpath,$(LIBTENSORFLOW)/lib -ltensorflow

DEV_PACKAGES += g++ python3
setup-dev: conda/libtensorflow

EXAMPLES := $(patsubst %.c,$(BUILD)/%,$(filter-out %/demo.c,$(wildcard examples/*.c)))
BRIDGE_CHECK := $(BUILD)/tests/system/tensorflow/model/c_api_check

$(EXAMPLES:=.o) $(BRIDGE_CHECK).o: private CODE_FLAGS = $(LIBTENSORFLOW_CFLAGS)

# LeakSanitizer fails a program that leaks.
$(EXAMPLES) $(BRIDGE_CHECK): %: %.o $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -fsanitize=leak -o $@ $(filter %.o,$^) $(BUILD)/libtfpb.a \
		$(DEPENDENCY_LIBS) $(CHECK_LIBS) $(LIBTENSORFLOW_LIBS)

$(BRIDGE_CHECK): $(TEST_SUPPORT_OBJECTS)
$(BRIDGE_CHECK): private CHECK_LIBS = $(shell $(PKG_CONFIG) --libs check)

.PHONY: check-tensorflow check-bridge-header check-tensor-fixture

check-tensorflow: $(EXAMPLES) $(BRIDGE_CHECK) check-bridge-header check-tensor-fixture
	CK_FORK=no TF_CPP_MIN_LOG_LEVEL=3 $(BRIDGE_CHECK)
	examples/check.sh $(BUILD)/examples $(wildcard $(SHARED)/saved_models/half_plus_two*)

BRIDGE_HEADER_FLAGS = -Wall -Wextra -Werror -fsyntax-only $(INCLUDES) $(LIBTENSORFLOW_CFLAGS)

check-bridge-header: | $(GENERATED)
	echo '#include <tfpb/c_api.h>' | $(CC) -std=c11 -pedantic $(BRIDGE_HEADER_FLAGS) -x c -
	echo '#include <tfpb/c_api.h>' | $(CXX) -std=c++17 $(BRIDGE_HEADER_FLAGS) -x c++ -

# What `make check` expects of tensors is what the runtime says today.
check-tensor-fixture:
	TF_CPP_MIN_LOG_LEVEL=3 tests/data/tensorflow/make_tensors.py \
		$(LIBTENSORFLOW)/lib/libtensorflow.so $(PROTO_DIR) | diff tests/data/tensorflow/tensors.tsv -

-include $(EXAMPLES:=.d) $(BRIDGE_CHECK).d
