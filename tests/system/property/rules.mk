# The laws and the cases hold for types made at run time too.
.PHONY: check-run-time-types
check: check-run-time-types
check-run-time-types: $(patsubst %,$(BUILD)/tests/system/%$(EXE),property/property_test cases/cases_test)
	@for test in $^; do RUN_TIME_TYPES=1 $(RUN) $$test || exit; done
