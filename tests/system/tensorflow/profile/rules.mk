# check-timeline: compares `tfpb trace` with TensorFlow's timeline.py.
.PHONY: check-timeline
check-timeline: $(BUILD)/tfpb
	$(TENSORFLOW_PYTHON) tests/system/tensorflow/profile/timeline_events.py check $< \
		tests/data/small.run_metadata.pb tests/data/profiles/gpu.step_stats.pbtxt \
		$(SHARED)/corpus/*.step_stats.pb $(SHARED)/corpus/*.run_metadata.pb
