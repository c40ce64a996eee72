# check-timeline: compares `tfpb trace` with TensorFlow's timeline.py.
.PHONY: check-timeline
check-timeline: $(BUILD)/tfpb
	$(TENSORFLOW_PYTHON) tests/system/tensorflow/profile/timeline_events.py check $< \
		tests/data/small.run_metadata.pb tests/data/profiles/gpu.step_stats.pbtxt \
		$(SHARED)/corpus/*.step_stats.pb $(SHARED)/corpus/*.run_metadata.pb

# check-live-profiles: runs models in TensorFlow, and checks what `tfpb top` makes of them.
# check-shared-profiles: compares `top` and `trace` with reference results for the files in $(SHARED).
.PHONY: check-live-profiles check-shared-profiles
check-tensorflow-python: check-live-profiles
check-corpus: check-shared-profiles

check-live-profiles: $(BUILD)/tfpb
	$(TENSORFLOW_PYTHON) tests/system/tensorflow/profile/live_runs.py $<

check-shared-profiles: $(BUILD)/tfpb
	python3 tests/system/tensorflow/profile/shared_runs.py $< $(SHARED)
