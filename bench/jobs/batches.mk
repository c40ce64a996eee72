# bench-batches: the CPU time from files of Examples to arrays, against tf.data with parse_example.
$(BUILD)/bench/jobs/batches: %: %.o $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -o $@ $^ $(DEPENDENCY_LIBS)

.PHONY: bench-batches
bench-batches: $(BUILD)/bench/jobs/batches
	$(TENSORFLOW_PYTHON) bench/jobs/batches.py $<

-include $(BUILD)/bench/jobs/batches.d
