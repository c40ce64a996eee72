# bench-large-files: time and memory of whole commands on models of hundreds of megabytes.
LARGE_FILES_REFERENCE := $(BENCH_DIR)/jobs/large_files

$(LARGE_FILES_REFERENCE): bench/jobs/large_files.cc $(PEERS)/libgenerated.a
	@mkdir -p $(@D)
	$(call say,c++)$(PEERS)/env/bin/x86_64-conda-linux-gnu-g++ $(PEERS_CXXFLAGS) -o $@ $< $(PEERS_LIBS)

.PHONY: bench-large-files
bench-large-files: $(BUILD)/tfpb $(LARGE_FILES_REFERENCE)
	python3 bench/jobs/large_files.py $^ tests/data/mobilenet_v2.graph.pb
