# bench-diff: tfpb diff beside the same job in Python, on graphs of 30,000 and 300,000 nodes.
.PHONY: bench-diff
bench-diff: $(BUILD)/tfpb
	$(TENSORFLOW_PYTHON) bench/jobs/diff.py $< tests/data/mobilenet_v2.graph.pb
