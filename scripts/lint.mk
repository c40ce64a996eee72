# lint: the formatter and the linters on all hand-written code, with warnings as errors.
DEV_PACKAGES += clang-format clang-tidy shellcheck flake8 mypy

files_named = $(call files_in,bench examples packaging scripts src tests,$1)

# The benchmark needs the peers' headers, so bench-lint checks it.
TIDY_SOURCES = $(filter-out bench/%,$(call files_named,*.c))
TIDY_FLAGS = $(LANGUAGE) -Wall -Wextra $(INCLUDES) $(CODE_FLAGS) -Isrc -Itests -I$(GEN)/plugin \
	-I$(CONFORMANCE_DIR) $(LIBTENSORFLOW_CFLAGS) -DBUILD_DIR='""' -DGEN_DIR='""'

.PHONY: lint lint-format lint-scripts
lint: lint-format lint-scripts $(TIDY_SOURCES:%=tidy/%) bench-lint

lint-format:
	@clang-format --dry-run --Werror $(call files_named,*.[ch]) $(call files_named,*.cc) \
		$(call files_named,*.hh)

lint-scripts:
	shellcheck -x .ci/run debian/tests/command $(call files_named,*.sh)
	flake8 $(call files_named,*.py)
	for script in $(call files_named,*.py); do \
		mypy --strict --no-namespace-packages --no-error-summary $$script || exit; done

tidy/src/system/windows/% tidy/%/relay.c: \
	private CODE_FLAGS := --target=x86_64-w64-mingw32 --sysroot=/usr/x86_64-w64-mingw32

# `make tidy/src/core/arena.c` checks one file.
tidy/%: FORCE | $(GENERATED) $(KINDS_SOURCES) $(CONFORMANCE_SOURCES)
	$(call say,clang)clang-tidy --quiet $* -- $(TIDY_FLAGS) 2>&1 | { ! grep -v ' generated\.$$'; }
