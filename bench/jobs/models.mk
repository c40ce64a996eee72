# bench-models: graphs of 30,000 and 300,000 nodes, and checkpoints, beside TensorFlow's Python.
MODELS_BENCH := $(BUILD)/bench/jobs/models

$(MODELS_BENCH): %: %.o $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -o $@ $^ $(DEPENDENCY_LIBS)

.PHONY: bench-models
bench-models: $(MODELS_BENCH) $(BUILD)/tfpb
	$(TENSORFLOW_PYTHON) bench/jobs/models.py $^ $(SHARED)/corpus/densenet121.graph.pb

-include $(MODELS_BENCH).d
