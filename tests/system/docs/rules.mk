# check-docs: builds and runs the manual's samples. check-install runs those of own-schemas.md.
SAMPLE_PAGES := README.md $(filter-out docs/own-schemas.md,$(wildcard docs/*.md))

.PHONY: check-docs
check: check-docs
check-docs: $(BUILD)/libtfpb.a
	@COMPILE='$(COMPILE) $(LDFLAGS)' LIBS='$< $(DEPENDENCY_LIBS)' RUN='$(RUN)' \
		tests/system/docs/check.sh $(BUILD)/samples $(SAMPLE_PAGES)
