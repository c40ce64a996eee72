# check-corpus: the corpus test on the whole corpus, of which `make check` has the small files.
.PHONY: check-corpus
check-corpus: $(BUILD)/tests/system/corpus/corpus_test
	CORPUS_DIR=$(SHARED)/corpus $(RUN) $<
