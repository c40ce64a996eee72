# The benchmark's targets; README.md lists them.
BENCH_ARGS ?=

setup-dev: conda/peers

BENCH_DIR := $(BUILD)/bench
BENCH := $(BENCH_DIR)/bench
BENCH_WORKLOADS := $(BENCH_DIR)/workloads
BENCH_RUN = $(BENCH) --corpus $(SHARED)/corpus

# A link into the cache: the peers' generated code, with the peers themselves under env/.
PEERS := $(BENCH_DIR)/generated
PEERS_INCLUDES := -isystem $(PEERS) -isystem $(PEERS)/env/include
PEERS_LIBS = $(PEERS)/libgenerated.a -L$(PEERS)/env/lib -Wl,-rpath,$(realpath $(PEERS)/env/lib) \
	$(shell PKG_CONFIG_LIBDIR=$(PEERS)/env/lib/pkgconfig pkg-config --libs upb protobuf) \
	-lutf8_range -lstdc++

PEERS_CFLAGS := -std=gnu11 -O2 -DNDEBUG $(PEERS_INCLUDES) -Wall -Wextra
PEERS_CXXFLAGS := -std=c++17 -O2 -DNDEBUG $(PEERS_INCLUDES) -Wall -Wextra
BENCH_PATHS := -DBENCH_COMMAND='"$(BUILD)/tfpb"' -DBENCH_PEER_PROTOC='"$(PEERS)/env/bin/protoc"'

BENCH_SOURCES := $(wildcard bench/*.c bench/peers/*.c bench/peers/*.cc)
BENCH_OBJECTS := $(patsubst %,$(BUILD)/%.o,$(basename $(BENCH_SOURCES)))

$(PEERS)/libgenerated.a: bench/peers/generate.sh $(shell find proto -name '*.proto')
	@mkdir -p $(BENCH_DIR)
	folder=$$(bench/peers/generate.sh proto) && ln -sfn "$$folder" $(PEERS)
	@touch $@

$(BENCH_DIR)/commands.o: private CODE_FLAGS := $(BENCH_PATHS)

$(BENCH_DIR)/peers/%.o: bench/peers/%.c | $(PEERS)/libgenerated.a
	@mkdir -p $(@D)
	$(call say,cc)$(CC) $(PEERS_CFLAGS) -MD -MP -c -o $@ $<

$(BENCH_DIR)/peers/%.o: bench/peers/%.cc | $(PEERS)/libgenerated.a
	@mkdir -p $(@D)
	$(call say,c++)$(PEERS)/env/bin/x86_64-conda-linux-gnu-g++ $(PEERS_CXXFLAGS) -MD -MP -c -o $@ $<

$(BENCH): $(BENCH_OBJECTS) $(BUILD)/libtfpb.so
	$(call say,link)$(LINK) -o $@ $^ -Wl,-rpath,'$$ORIGIN/..' $(PEERS_LIBS) $(DEPENDENCY_LIBS)

-include $(BENCH_OBJECTS:.o=.d)

$(BENCH_WORKLOADS)/index.tsv: bench/make_workloads.py
	$(TENSORFLOW_PYTHON) $< $(@D)

.PHONY: bench bench-tools bench-program bench-workloads bench-held-out bench-report bench-lint
bench-program: all $(BENCH)
bench-workloads: $(BENCH_WORKLOADS)/index.tsv

# glibc's string functions, which every side calls, do without AVX-512 too.
NO_AVX512 := $(BUILD)/no-avx512
NO_AVX512_RUN = GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX512F,-AVX512VL,-AVX512BW,-AVX512DQ,-AVX512CD \
	$(NO_AVX512)/bench/bench --corpus $(SHARED)/corpus
bench_section = printf '\n\#\# %s\n' '$1'
bench_job = $(call bench_section,$1) && $(MAKE) -s --no-print-directory bench-$1

bench: bench-program
	@$(MAKE) --no-print-directory BUILD=$(NO_AVX512) CPPFLAGS=-DTFPB_NO_AVX512 bench-program >&2
	@$(call bench_section,default) && $(BENCH_RUN) $(BENCH_ARGS)
	@$(call bench_section,no-avx512) && $(NO_AVX512_RUN) $(BENCH_ARGS)
	@$(if $(BENCH_ARGS),,$(call bench_job,large-files))

bench-tools:
	@$(foreach job,profiles models diff call batches records,$(call bench_job,$(job)) &&) true

bench-held-out: bench-program bench-workloads
	$(BENCH_RUN) --folder $(BENCH_WORKLOADS) $(BENCH_ARGS)

bench-report:
	@mkdir -p $(BENCH_DIR)
	$(MAKE) -s -j1 --no-print-directory bench bench-tools >$(BENCH_DIR)/results.md
	python3 bench/report.py $(BENCH_DIR)/results.md docs/performance.md $(CC)

bench-lint: $(PEERS)/libgenerated.a $(GENERATED)
	clang-tidy --quiet $(wildcard bench/*.c) -- $(LANGUAGE) $(WARNINGS) $(INCLUDES) $(BENCH_PATHS)
	clang-tidy --quiet $(wildcard bench/peers/*.c) -- $(PEERS_CFLAGS)
	clang-tidy --quiet $(wildcard bench/peers/*.cc) -- $(PEERS_CXXFLAGS)
