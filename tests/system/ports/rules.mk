# Other compilers, systems and machines; see docs/packaging.md.
PORTS := tests/system/ports
CROSS_CHECKS := check-cross-i686 check-cross-aarch64 check-cross-s390x

.PHONY: check-clang check-protobuf-c-latest check-musl check-macos check-windows check-cross $(CROSS_CHECKS)

DEV_PACKAGES += clang cmake musl-tools gcc-mingw-w64-x86-64-win32 wine wine64 bzip2
RELEASE_PACKAGES += qemu-user $(patsubst %,gcc-%-linux-gnu,i686 aarch64 s390x) \
	$(patsubst %,libc6-dev-%-cross,i386 arm64 s390x)
setup-dev: $(addprefix sysroot/,musl macos windows)
setup-release: conda/protobuf-c $(addprefix sysroot/,i386 arm64 s390x)

sysroot/macos: conda/zig
sysroot/%: setup-dev-packages FORCE
	$(PORTS)/sysroot.sh --create $*

check-clang: $(GENERATED)
	$(MAKE) all check BUILD=$(BUILD)/clang CC=clang CFLAGS='$(CFLAGS) -Werror'

check-protobuf-c-latest:
	prefix=$$(scripts/conda-env.sh protobuf-c) && \
	PATH=$$prefix/bin:$$PATH PKG_CONFIG_PATH=$$prefix/lib/pkgconfig $(MAKE) all check \
		BUILD=$(BUILD)/protobuf-c-latest GEN=$(BUILD)/protobuf-c-latest/gen \
		LDFLAGS=-Wl,-rpath,$$prefix/lib LDFLAGS_FOR_BUILD=-Wl,-rpath,$$prefix/lib

# make's variables for the port $1, whose sysroot is in the shell's $root.
port = BUILD=$(BUILD)/$1 CC=$$root/bin/cc AR=$$root/bin/ar PKG_CONFIG=$$root/bin/pkg-config \
	CFLAGS='$(PORT_CFLAGS) -Werror'
PORT_CFLAGS ?= -O1

# This is also the build without AVX-512, whatever the processor has.
check-musl: $(GENERATED)
	root=$$($(PORTS)/sysroot.sh musl) && $(MAKE) all check $(call port,musl) \
		CPPFLAGS=-DTFPB_NO_AVX512 LDFLAGS=-Wl,-rpath,$$root/usr/lib

check-macos: $(BUILD)/protoc-gen-tfpb
	root=$$($(PORTS)/sysroot.sh macos) && $(MAKE) all $(call port,macos) && \
	$(PORTS)/check-install.sh macos $$root $(BUILD) $(call port,macos)

# The tests that need sh stay programs for Linux, and start the command and the plugin for Windows.
WINE := $(abspath $(PORTS)/wine.sh)
WINDOWS = $(call port,windows) WINDRES=x86_64-w64-mingw32-windres
SHELL_TESTS := $(filter $(addprefix $(BUILD)/tests/unit/,cli/% plugin/%),$(TEST_NAMES))
WINE_RUNS := $(addsuffix .wine,$(filter-out %/folder_test,$(SHELL_TESTS)))
RELAYS := $(patsubst %,$(BUILD)/relays/%.exe,protoc protoc-gen-c)

.PHONY: $(WINE_RUNS) check-windows-install under-wine
check-windows: all $(SHELL_TESTS) $(KINDS_SOURCES)
	root=$$($(PORTS)/sysroot.sh windows) && export root && $(MAKE) all relays $(WINDOWS) && \
	$(PORTS)/with-wine.sh $(BUILD)/wine "$$root/usr/bin;$(abspath $(BUILD)/windows/relays)" $(MAKE) under-wine

under-wine: $(WINE_RUNS) check-windows-install
	$(MAKE) check $(WINDOWS) RUN=$(WINE)

$(WINE_RUNS): %.wine:
	@RUN=$(WINE) PROGRAM_DIR=$(BUILD)/windows WINDOWS=1 $*

check-windows-install:
	$(PORTS)/check-install.sh windows $$root $(BUILD) $(WINDOWS)

.PHONY: relays
relays: $(RELAYS)
$(RELAYS): $(BUILD)/$(PORTS)/relay.o $(MANIFEST)
	@mkdir -p $(@D)
	$(call say,link)$(LINK) -o $@ $^

check-cross:
	for target in $(CROSS_CHECKS); do $(MAKE) $$target || exit; done

# Debian and qemu have names of their own for some machines.
$(CROSS_CHECKS): private DEBIAN_CPU = $(subst i686,i386,$(subst aarch64,arm64,$*))
$(CROSS_CHECKS): private QEMU_CPU = $(subst i686,i386,$*)
$(CROSS_CHECKS): check-cross-%: $(GENERATED)
	root=$$($(PORTS)/sysroot.sh $(DEBIAN_CPU)) && \
	lib=lib/$(QEMU_CPU)-linux-gnu && libc=/usr/$*-linux-gnu && \
	libraries=$$libc/lib:$$root/$$lib:$$root/usr/$$lib && \
	$(MAKE) all check BUILD=$(BUILD)/$* CC=$*-linux-gnu-gcc AR=$*-linux-gnu-ar \
		CFLAGS='$(CFLAGS) -Werror' CPPFLAGS=-I$$root/usr/include PKG_CONFIG=$$root/bin/pkg-config \
		RUN="qemu-$(QEMU_CPU) -L $$libc -E LD_LIBRARY_PATH=$$libraries -E LOCPATH=$$root/usr/lib/locale"
