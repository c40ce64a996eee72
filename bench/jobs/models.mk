# bench-models: graphs of 30,000 and 300,000 nodes, and checkpoints, beside TensorFlow's Python.
MODELS_BENCH := $(BUILD)/bench/jobs/models

$(MODELS_BENCH): %: %.o $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -o $@ $^ $(DEPENDENCY_LIBS)

.PHONY: bench-models
bench-models: $(MODELS_BENCH) $(BUILD)/tfpb
	$(TENSORFLOW_PYTHON) bench/jobs/models.py $^ $(SHARED)/corpus/densenet121.graph.pb

# bench-call: calling a model through tfpb_tf_run, and in other ways.
CALL_BENCH := $(BUILD)/bench/jobs/call

$(CALL_BENCH).o: private CODE_FLAGS = $(LIBTENSORFLOW_CFLAGS)
$(CALL_BENCH): %: %.o $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -o $@ $^ $(DEPENDENCY_LIBS) $(LIBTENSORFLOW_LIBS)

.PHONY: bench-call
bench-call: $(CALL_BENCH)
	TF_CPP_MIN_LOG_LEVEL=3 $< tests/data/tensorflow/models/weighted

-include $(MODELS_BENCH).d $(CALL_BENCH).d
