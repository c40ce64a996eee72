# bench-profiles: tfpb top on XSpaces of 20 and 200 MB, beside the parse alone and the same sums in
# Python, and the critical path through 100,000 and 1,000,000 nodes.
PROFILES_BENCH := $(BUILD)/bench/jobs/profiles

$(PROFILES_BENCH): %: %.o $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -o $@ $^ $(DEPENDENCY_LIBS)

.PHONY: bench-profiles
bench-profiles: $(BUILD)/tfpb $(PROFILES_BENCH)
	$(TENSORFLOW_PYTHON) bench/jobs/profiles.py $^ $(SHARED)
