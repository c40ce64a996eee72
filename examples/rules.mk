# check-examples: runs the examples that need no libtensorflow.
# check-tensorflow: runs the others and the bridge's tests against conda-forge's libtensorflow.
# LIBTENSORFLOW=PREFIX names another installation of it.
LIBTENSORFLOW ?= $(eval LIBTENSORFLOW := \
	$$(shell scripts/conda-env.sh libtensorflow))$(LIBTENSORFLOW)
# After the system's folders, since a conda prefix has its own zlib and more.
LIBTENSORFLOW_CFLAGS = -idirafter $(LIBTENSORFLOW)/include
LIBTENSORFLOW_LIBS = -L$(LIBTENSORFLOW)/lib -Wl,-rpath,$(LIBTENSORFLOW)/lib -ltensorflow

DEV_PACKAGES += g++ python3
setup-dev: conda/libtensorflow

BRIDGE_EXAMPLE_SOURCES := $(shell grep -l tfpb/c_api.h examples/*.c)
EXAMPLES := $(BRIDGE_EXAMPLE_SOURCES:%.c=$(BUILD)/%)
PLAIN_EXAMPLES := $(patsubst %.c,$(BUILD)/%, \
	$(filter-out %/demo.c $(BRIDGE_EXAMPLE_SOURCES),$(wildcard examples/*.c)))
BRIDGE_CHECKS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/system/tensorflow/model/*_check.c))

$(PLAIN_EXAMPLES:=$(EXE)): %$(EXE): %.o $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -o $@ $^ $(DEPENDENCY_LIBS)

.PHONY: check-examples
check: check-examples
check-examples: $(PLAIN_EXAMPLES:=$(EXE))
	@RUN='$(RUN)' PROTOC='$(PROTOC) -Iproto -I$(PROTOBUF_INCLUDE)' \
		examples/check-plain.sh $(BUILD)/examples

$(EXAMPLES:=.o) $(BRIDGE_CHECKS:=.o): private CODE_FLAGS = $(LIBTENSORFLOW_CFLAGS)

# LeakSanitizer fails a program that leaks.
$(EXAMPLES) $(BRIDGE_CHECKS): %: %.o $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -fsanitize=leak -o $@ $(filter %.o,$^) $(BUILD)/libtfpb.a \
		$(DEPENDENCY_LIBS) $(CHECK_LIBS) $(LIBTENSORFLOW_LIBS)

$(BRIDGE_CHECKS): $(TEST_SUPPORT_OBJECTS)
$(BRIDGE_CHECKS): private CHECK_LIBS = $(shell $(PKG_CONFIG) --libs check)

.PHONY: check-tensorflow check-bridge-header check-tensor-fixture

check-tensorflow: $(EXAMPLES) $(BRIDGE_CHECKS) check-bridge-header check-tensor-fixture
	for check in $(BRIDGE_CHECKS); do CK_FORK=no TF_CPP_MIN_LOG_LEVEL=3 $$check || exit; done
	examples/check.sh $(BUILD)/examples $(wildcard $(SHARED)/saved_models/half_plus_two_cpu)

BRIDGE_HEADER_FLAGS = -Wall -Wextra -Wcast-qual -Werror -fsyntax-only $(INCLUDES) $(LIBTENSORFLOW_CFLAGS)

check-bridge-header: | $(GENERATED)
	echo '#include <tfpb/c_api.h>' | $(CC) -std=c11 -pedantic $(BRIDGE_HEADER_FLAGS) -x c -
	echo '#include <tfpb/c_api.h>' | $(CXX) -std=c++17 $(BRIDGE_HEADER_FLAGS) -x c++ -

# What `make check` expects of tensors is what the runtime says today.
check-tensor-fixture:
	TF_CPP_MIN_LOG_LEVEL=3 tests/data/tensorflow/make_tensors.py \
		$(LIBTENSORFLOW)/lib/libtensorflow.so proto | diff tests/data/tensorflow/tensors.tsv -

-include $(EXAMPLES:=.d) $(PLAIN_EXAMPLES:=.d) $(BRIDGE_CHECKS:=.d)
