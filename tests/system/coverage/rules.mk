# coverage: fails unless `make check` runs LEAST_COVERAGE percent of the lines in src/.
# The report lists the lines that it does not run.
LEAST_COVERAGE ?= 95
COVERAGE_BUILD := $(BUILD)/coverage
DEV_PACKAGES += gcovr

.PHONY: coverage
coverage: | $(GENERATED)
	@mkdir -p $(COVERAGE_BUILD) && find $(COVERAGE_BUILD) -name '*.gcda' -delete
	$(MAKE) check BUILD=$(COVERAGE_BUILD) CC=gcc CFLAGS='-O0 --coverage -fprofile-update=atomic'
	gcovr --root . --filter src/ --fail-under-line $(LEAST_COVERAGE) $(COVERAGE_BUILD)

# The steps in src/include/ count through the tests' own schemas, which have every kind of field.
# Counters in all of TensorFlow's code would add minutes.
ifneq ($(filter --coverage,$(CFLAGS)),)
$(call objects,$(GENERATED_SOURCES)): private override CFLAGS := -O2
endif
