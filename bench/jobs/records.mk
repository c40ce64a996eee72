# bench-records: the CPU time and memory of tfpb records and tfpb scalars, at two sizes.
.PHONY: bench-records
bench-records: $(BUILD)/tfpb
	python3 bench/jobs/records.py $<
