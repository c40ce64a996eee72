# check-timeline: compares `tfpb trace` with TensorFlow's timeline.py.
TENSORFLOW_PYTHON ?= TF_CPP_MIN_LOG_LEVEL=1 \
	"$$(scripts/conda-env.sh python-tensorflow python=3.11 tensorflow-cpu=2.19.1)/bin/python"

.PHONY: check-timeline
check-timeline: $(BUILD)/tfpb
	$(TENSORFLOW_PYTHON) tests/profiles/timeline_events.py check $< \
		tests/data/small.run_metadata.pb tests/profiles/gpu.step_stats.pbtxt \
		$(wildcard $(SHARED)/corpus/*.step_stats.pb $(SHARED)/corpus/*.run_metadata.pb)
