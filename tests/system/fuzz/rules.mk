# fuzz: runs each libFuzzer target for FUZZ_SECONDS, with AddressSanitizer and UBSan.
# FUZZ_TARGETS=wire picks one. What a run learns stays in $(FUZZ)/TARGET.corpus for the next, and
# an input that fails is saved as $(FUZZ)/TARGET-*: give it to $(FUZZ)/TARGET_fuzz to see it again.
ALL_FUZZ_TARGETS := $(patsubst tests/system/fuzz/%_fuzz.c,%,$(sort $(wildcard tests/system/fuzz/*_fuzz.c)))
FUZZ_TARGETS ?= $(ALL_FUZZ_TARGETS)
FUZZ_SECONDS ?= 600
# 0 picks a new seed for each run.
FUZZ_SEED ?= 0
FUZZ_CC ?= clang
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ := $(FUZZ_BUILD)/tests/system/fuzz
FUZZ_RUNS := $(ALL_FUZZ_TARGETS:%=fuzz-%)
DEV_PACKAGES += clang libclang-rt-dev

.PHONY: fuzz fuzzers $(FUZZ_RUNS)
fuzz: $(FUZZ_TARGETS:%=fuzz-%)

fuzzers: | $(GENERATED)
	$(MAKE) $(FUZZ_TARGETS:%=$(FUZZ)/%_fuzz) BUILD=$(FUZZ_BUILD) CC=$(FUZZ_CC) \
		CFLAGS='-O1 -g1 $(SANITIZE) -fsanitize=fuzzer-no-link'

# An arena that guards each allocation skips the inline paths, so half the time goes without guards.
$(FUZZ_RUNS): fuzz-%: fuzzers
	@mkdir -p $(FUZZ)/$*.corpus
	for poisons in 1 0; do \
		ASAN_OPTIONS=allow_user_poisoning=$$poisons FUZZ_SEED_DIR=$(FUZZ)/$*.corpus $(FUZZ)/$*_fuzz \
		-max_total_time=$$((($(FUZZ_SECONDS) + 1) / 2)) -seed=$(FUZZ_SEED) -max_len=4096 \
		-malloc_limit_mb=256 -timeout=60 -verbosity=0 -print_final_stats=1 \
		-artifact_prefix=$(FUZZ)/$*- $(FUZZ)/$*.corpus || exit; done

# The rest is for the inner make, whose BUILD is FUZZ_BUILD.
FUZZ_OBJECTS := $(call objects,$(wildcard tests/system/fuzz/*.c))
FUZZ_SHARED = $(call objects,tests/system/fuzz/fuzz.c tests/system/fuzz/seeds.c tests/support/random_message.c \
	tests/support/memory_stream.c tests/support/run_time_types.c) $(KINDS_OBJECTS) $(BUILD)/libtfpb.a

$(ALL_FUZZ_TARGETS:%=$(BUILD)/tests/system/fuzz/%_fuzz): %: %.o $(FUZZ_SHARED)
	$(call say,link)$(LINK) -fsanitize=fuzzer -o $@ $^ $(DEPENDENCY_LIBS) \
		$(shell $(PKG_CONFIG) --libs jansson)

-include $(FUZZ_OBJECTS:.o=.d)
