HARDENING := $(BUILD)/tests/system/hardening
OPERATION_OBJECTS := $(call objects,$(wildcard tests/system/hardening/*_operations.c))

$(HARDENING)/allocation_test$(EXE): $(OPERATION_OBJECTS)
$(HARDENING)/allocation_test$(EXE): private TEST_LDFLAGS := -Wl,--wrap=malloc,--wrap=free
$(HARDENING)/threads_test$(EXE): private TEST_LDFLAGS := -pthread

# check-threads: the test of threads under ThreadSanitizer. Of the generated code, it instruments
# only the files whose messages that test reads; the rest comes from the ordinary library.
THREADS_PROTOS := $(addprefix tensorflow/core/framework/,graph node_def attr_value tensor \
	tensor_shape function versions step_stats cost_graph tensor_description allocation_description) \
	tensorflow/core/protobuf/config
THREADS_SOURCES := tests/system/hardening/threads_test.c tests/support/test.c \
	tests/support/memory_stream.c $(LIBRARY_SOURCES) $(THREADS_PROTOS:%=$(GEN)/%.tfpb.c)
THREADS_OBJECTS := $(THREADS_SOURCES:%.c=$(BUILD)/threads/%.o)

.PHONY: check-threads
check-threads: $(BUILD)/libtfpb.a
	$(MAKE) $(THREADS_OBJECTS) BUILD=$(BUILD)/threads CFLAGS='-O1 -g1 -fsanitize=thread'
	$(call say,link)$(LINK) -fsanitize=thread -o $(BUILD)/threads/threads_test $(THREADS_OBJECTS) $< \
		$(DEPENDENCY_LIBS) $(shell $(PKG_CONFIG) --libs check)
	TSAN_OPTIONS=halt_on_error=1 $(BUILD)/threads/threads_test

-include $(OPERATION_OBJECTS:.o=.d)
