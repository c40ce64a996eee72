# make                the libraries, the command and the plugin, in build/
# make setup          installs the packages that are missing, or names them
# make demo           runs an example
# make check          runs the tests
# make install        honours PREFIX, LIBDIR and DESTDIR; so does uninstall
# docs/development.md lists the targets for working on tfpb itself.

ifeq ($(filter grouped-target,$(.FEATURES)),)
$(error tfpb needs GNU make 4.3 or later, and this is $(MAKE_VERSION). On macOS, run \
	`brew install make`, and then `gmake` in place of `make`)
endif

VERSION := $(shell sed -n 's/^.define TFPB_VERSION "\(.*\)"/\1/p' src/include/tfpb/base.h)
ABI := 1

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

# The tree of .proto files to compile. A packager can name TensorFlow's own; what that lacks
# still comes from proto/.
PROTO_DIR ?= proto
BUILD ?= build
GEN ?= gen
SHARED ?= ../shared
TFPB_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/tfpb

CFLAGS ?= -O2
PKG_CONFIG ?= pkg-config
PROTOC ?= protoc
# Where google/protobuf/any.proto is.
PROTOBUF_INCLUDE ?= $(abspath $(dir $(shell command -v $(PROTOC)))../include)
# The plugin that runs during the build is made for the build machine, whatever CC is.
CC_FOR_BUILD ?= cc
PKG_CONFIG_FOR_BUILD ?= pkg-config
# Put before each test program, such as qemu-aarch64 or valgrind.
RUN ?=
# Which library the command is linked to: static or shared.
COMMAND_LINKAGE ?= static

# ---- Systems ----

# What the compiler $1 builds for: windows, macos, or elf for Linux and its like.
system_of = $(shell case "$$($1 -dumpmachine 2>/dev/null)" in (*mingw* | *windows*) echo windows;; \
	(*darwin* | *macos*) echo macos;; (*) echo elf;; esac)
SYSTEM := $(call system_of,$(CC))
BUILD_SYSTEM := $(call system_of,$(CC_FOR_BUILD))

# SHARED_FILE is the shared library, SONAME what programs load it by, and LINK_NAME what -ltfpb finds.
ifeq ($(SYSTEM),windows)
EXE := .exe
WINDRES ?= windres
SHARED_FILE := libtfpb-$(ABI).dll
SONAME := $(SHARED_FILE)
LINK_NAME := libtfpb.dll.a
SHARED_DIR = $(BINDIR)
SHARED_INPUT := $(BUILD)/exports.map
SHARED_FLAGS = -shared -Wl,--out-implib,$(BUILD)/$(LINK_NAME) -Wl,--version-script=$(SHARED_INPUT)
# GCC does not align the stack for AVX here.
LIBRARY_FLAGS := $(shell $(CC) --version | grep -q clang || echo -Wa,-muse-unaligned-vector-move)
MANIFEST := $(BUILD)/src/system/windows/manifest.o
else ifeq ($(SYSTEM),macos)
SHARED_FILE := libtfpb.$(ABI).dylib
SONAME := $(SHARED_FILE)
LINK_NAME := libtfpb.dylib
SHARED_DIR = $(LIBDIR)
SHARED_INPUT := $(BUILD)/install-name
SHARED_FLAGS = -dynamiclib -install_name '$(LIBDIR)/$(SONAME)' -Wl,-headerpad_max_install_names \
	-compatibility_version $(ABI) -current_version $(ABI).$(basename $(VERSION))
else
SHARED_FILE := libtfpb.so.$(VERSION)
SONAME := libtfpb.so.$(ABI)
LINK_NAME := libtfpb.so
SHARED_DIR = $(LIBDIR)
SHARED_INPUT := src/libtfpb.map
# Only functions may bind locally: a program and the library must agree on descriptors' addresses.
SHARED_FLAGS = -shared -Wl,-soname,$(SONAME) -Wl,--version-script=$(SHARED_INPUT) -Wl,-Bsymbolic-functions
LIBRARY_FLAGS := -fPIC -fno-plt -fno-semantic-interposition -ffunction-sections -fdata-sections
endif

# ---- Files ----

# Asked for on first use, so that `make setup all` sees the packages that it has just installed.
DEPENDENCY_CFLAGS = $(eval DEPENDENCY_CFLAGS := \
	$$(shell $(PKG_CONFIG) --cflags libprotobuf-c zlib libxxhash))$(DEPENDENCY_CFLAGS)
DEPENDENCY_LIBS = $(shell $(PKG_CONFIG) --libs libprotobuf-c zlib) -lm

LANGUAGE := -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes
INCLUDES = -Isrc/include -I$(GEN) $(PRIVATE_INCLUDES) $(DEPENDENCY_CFLAGS)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(INCLUDES) $(CODE_FLAGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

PROTOS := $(sort $(patsubst proto/%,%,$(shell find proto -name '*.proto')))
# These and the messages in them get generated steps. The rest use the loops over their tables.
FAST_TYPES := $(addprefix tensorflow.,GraphDef RunMetadata OpPerformanceList Example SequenceExample \
	Event profiler.XSpace serving.PredictRequest serving.PredictResponse)
WELL_KNOWN := any duration empty field_mask struct timestamp wrappers
ALL_PROTOS := $(PROTOS) $(WELL_KNOWN:%=google/protobuf/%.proto)
proto_source = $(firstword $(wildcard $(PROTO_DIR)/$1) proto/$1)
generated = $(addprefix $(GEN)/,$(ALL_PROTOS:.proto=$1))
files_in = $(sort $(shell find $1 -name '$2'))
objects = $(patsubst %.c,$(BUILD)/%.o,$1)

GENERATED_SOURCES := $(call generated,.tfpb.c) $(call generated,.pb-c.c) $(GEN)/tfpb_schema.c
GENERATED_HEADERS := $(call generated,.tfpb.h) $(call generated,.pb-c.h)
GENERATED := $(GENERATED_SOURCES) $(GENERATED_HEADERS)
# The files $2 of src/system/, for the system $1.
system_sources = $(patsubst %,src/system/$(if $(filter windows,$1),windows,posix)/%.c,$2)
LIBRARY_SOURCES := $(call files_in,$(addprefix src/,core message wire schema format tensorflow),*.c) \
	$(call system_sources,$(SYSTEM),clock file)
LIBRARY_OBJECTS := $(call objects,$(GENERATED_SOURCES) $(LIBRARY_SOURCES))
COMMAND_SOURCES := $(call files_in,src/cli,*.c)
SYSTEM_OBJECTS := $(call objects,$(wildcard $(call system_sources,$(SYSTEM),*)))
COMMAND_OBJECTS := $(call objects,$(COMMAND_SOURCES)) $(SYSTEM_OBJECTS)
# The plugin prints the tables that the library's loader makes, so it has all that needs no schema.
plugin_sources = $(call system_sources,$1,file process terminal) $(filter-out src/wire/any.c,$(call files_in, \
	$(addprefix src/,plugin schema core message wire format/lexical format/text),*.c))
PLUGIN_OBJECTS := $(call objects,$(call plugin_sources,$(SYSTEM)))
BUILD_PLUGIN := $(GEN)/plugin/protoc-gen-tfpb$(if $(filter windows,$(BUILD_SYSTEM)),.exe)
PROGRAMS := tfpb protoc-gen-tfpb

.PHONY: all demo check check-sanitized install uninstall clean FORCE
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(BUILD)/libtfpb.a $(BUILD)/$(LINK_NAME) $(PROGRAMS:%=$(BUILD)/%$(EXE))

clean:
	rm -rf $(BUILD) $(filter-out %/README.md,$(wildcard $(GEN)/*))

# ---- Generating ----

# Makes the target hold the text $1, and leaves it alone if it does.
remember = @echo '$1' | cmp -s - $@ || { mkdir -p $(@D) && echo '$1' >$@; }

# Everything waits for this rule, which waits for setup and clean if they were asked for too.
$(GEN)/inputs: FORCE | $(filter setup setup-dev clean,$(MAKECMDGOALS))
	$(call remember,$(PROTO_DIR) $(PROTOS) $(FAST_TYPES))

$(GEN)/plugin/library_paths.inc: $(GEN)/inputs
	@mkdir -p $(@D)
	@printf '"%s",\n' $(ALL_PROTOS) >$@

$(BUILD_PLUGIN): $(wildcard src/plugin/* src/schema/*) $(addprefix src/include/tfpb/,base.h type.h) \
		$(GEN)/plugin/library_paths.inc
	$(call say,cc)$(CC_FOR_BUILD) $(LANGUAGE) -Isrc -Isrc/include -I$(GEN)/plugin -o $@ \
		$(call plugin_sources,$(BUILD_SYSTEM)) $$($(PKG_CONFIG_FOR_BUILD) --cflags libxxhash) \
		$$($(PKG_CONFIG_FOR_BUILD) --cflags --libs libprotobuf-c) -lm $(LDFLAGS_FOR_BUILD)

# Writes to the folder $1 the code for the files $2 of the folders $3, with the plugin's options $4.
define generate
@mkdir -p $1
$(if $(V),,@echo "protoc $1/";)$(PROTOC) $(addprefix -I,$3 $(PROTOBUF_INCLUDE)) \
	--plugin=protoc-gen-tfpb=$(BUILD_PLUGIN) --tfpb_out=$1 $(addprefix --tfpb_opt=,structs $4) \
	--include_imports --descriptor_set_out=$1/schema.binpb $2
endef

$(GENERATED) &: $(BUILD_PLUGIN) $(foreach file,$(PROTOS),$(call proto_source,$(file)))
	$(call generate,$(GEN),$(ALL_PROTOS),$(PROTO_DIR) proto,registry=tfpb_schema $(FAST_TYPES:%=fast=%))

# ---- Compiling ----

# Prints one short line, or the whole command with V=1.
say = $(if $(V),,@echo "$1 $@";)

$(BUILD)/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	$(call say,cc)$(COMPILE) -MMD -MP -c -o $@ $<

$(LIBRARY_OBJECTS): private CODE_FLAGS := $(LIBRARY_FLAGS)
$(call objects,$(LIBRARY_SOURCES)): private CODE_FLAGS += -fvisibility=hidden
# The code of protoc-c is not ours to warn about, and its assertions would let the library abort.
$(BUILD)/$(GEN)/%.pb-c.o: private WARNINGS := -w -DNDEBUG
$(call objects,$(LIBRARY_SOURCES)) $(COMMAND_OBJECTS): private PRIVATE_INCLUDES := -Isrc
$(BUILD)/src/plugin/%.o: private PRIVATE_INCLUDES := -Isrc -I$(GEN)/plugin

COMMAND_NAMES = $(sort $(shell sed -n 's/^const command \(.*\)_command = {/\1/p' $(COMMAND_SOURCES)))
$(BUILD)/src/cli/main.o tidy/src/cli/main.c: private CODE_FLAGS = \
	'-DEACH_COMMAND(X)=$(foreach name,$(COMMAND_NAMES),X($(name)))'
$(BUILD)/src/cli/main.o: $(COMMAND_SOURCES)

$(BUILD)/libtfpb.a: $(LIBRARY_OBJECTS)
	@rm -f $@
	$(call say,ar)$(AR) qcs $@ $^

# A DLL knows no visibility, so its exports are picked by the names in the public headers.
$(BUILD)/exports.map: $(call files_in,src/include,*.h) | $(GENERATED)
	@mkdir -p $(@D)
	@echo "{ global: *__*; $$(grep -ohE 'tfpb_[a-z0-9_]+' $^ | sort -u | tr '\n' ';') local: *; };" >$@

# A .dylib holds the path at which it will be installed.
$(BUILD)/install-name: FORCE | $(GENERATED)
	$(call remember,$(LIBDIR))

$(BUILD)/$(SHARED_FILE): $(LIBRARY_OBJECTS) $(SHARED_INPUT)
	$(call say,link)$(LINK) $(SHARED_FLAGS) -o $@ $(LIBRARY_OBJECTS) $(DEPENDENCY_LIBS)

# The linker has written Windows' import library. Elsewhere, these names are links.
$(BUILD)/$(LINK_NAME): $(BUILD)/$(SHARED_FILE)
ifeq ($(SYSTEM),windows)
	@touch -c $@
else
	$(if $(filter-out $(SHARED_FILE),$(SONAME)),ln -sf $(SHARED_FILE) $(BUILD)/$(SONAME))
	ln -sf $(SONAME) $@
endif

$(BUILD)/%.o: %.rc | $(GENERATED)
	@mkdir -p $(@D)
	$(call say,windres)$(WINDRES) $< $@

static_library := $(BUILD)/libtfpb.a
shared_library := $(BUILD)/$(LINK_NAME)
$(BUILD)/tfpb$(EXE): $(COMMAND_OBJECTS) $(MANIFEST) $($(COMMAND_LINKAGE)_library)
	$(call say,link)$(LINK) -o $@ $^ $(DEPENDENCY_LIBS)

$(BUILD)/protoc-gen-tfpb$(EXE): $(PLUGIN_OBJECTS) $(MANIFEST)
	$(call say,link)$(LINK) -o $@ $^ $(shell $(PKG_CONFIG) --libs libprotobuf-c) -lm

$(BUILD)/demo$(EXE): $(BUILD)/examples/demo.o $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -o $@ $^ $(DEPENDENCY_LIBS)

demo: $(BUILD)/demo$(EXE)
	$(RUN) $< tests/data/small.run_metadata.pb

# ---- Testing ----

TEST_SUPPORT_OBJECTS := $(call objects,$(wildcard tests/support/*.c) $(call system_sources,$(SYSTEM),tree))
# These need sh, a thread on a stack of the test's own, and the linker's --wrap.
TESTS_NOT_FOR_windows := tests/unit/cli/% tests/unit/plugin/% %/wire/stack_test.c
TESTS_NOT_FOR_macos := %/allocation_test.c
TEST_NAMES := $(patsubst %.c,$(BUILD)/%,$(filter-out $(TESTS_NOT_FOR_$(SYSTEM)),$(call files_in,tests,*_test.c)))
TESTS := $(TEST_NAMES:=$(EXE))
TEST_RUNS := $(TEST_NAMES:=.run)
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all

# The tests have a global named as the headers name their parameters, and for Windows, Check's header
# asks for an older dialect of printf.
$(BUILD)/tests/%.o: private WARNINGS += -Wno-shadow $(if $(filter windows,$(SYSTEM)),-Wno-format)
$(BUILD)/tests/%.o: private PRIVATE_INCLUDES = -Isrc -Itests -DBUILD_DIR='"$(BUILD)"' \
	$(shell $(PKG_CONFIG) --cflags check) $(TEST_CFLAGS)

$(TESTS): %$(EXE): %.o $(TEST_SUPPORT_OBJECTS) $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) $(TEST_LDFLAGS) -o $@ $(filter %.o,$^) $(BUILD)/libtfpb.a \
		$(DEPENDENCY_LIBS) $(shell $(PKG_CONFIG) --libs check)

# `make build/tests/unit/wire/parse_test.run` runs one program.
.PHONY: $(TEST_RUNS)
$(TEST_RUNS): %.run: %$(EXE)
	@RUN='$(RUN)' $(RUN) $<

check: $(TEST_RUNS)

# An arena that guards each allocation takes none of the fast paths, so the tests run without too.
check-sanitized:
	for guards in 1 0; do ASAN_OPTIONS=allow_user_poisoning=$$guards \
		$(MAKE) check BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g1 $(SANITIZE)' || exit; done

# ---- Installing ----

MANDIR ?= $(DATADIR)/man
PROTODIR = $(DATADIR)/tfpb/proto

# Fills in the template pkgconfig/$1.in, and installs it in the folder $2 of LIBDIR.
configure = sed $(foreach name,VERSION EXE SHARED_DIR SHARED_FILE SONAME LINK_NAME \
	PREFIX BINDIR LIBDIR INCLUDEDIR PROTODIR, \
	-e 's|@$(name)@|$(subst &,\&,$($(name)))|g') pkgconfig/$1.in >'$(DESTDIR)$(LIBDIR)/$2/$1' && \
	chmod 644 '$(DESTDIR)$(LIBDIR)/$2/$1'

# Installs the files $2 of the folder $1 under $3, at the same relative paths.
install_tree = echo 'install $1/ -> $(DESTDIR)$3/'; for file in $2; do \
	install -d '$(DESTDIR)$3'/$${file%/*} && install -m 644 $1/$$file '$(DESTDIR)$3'/$$file || exit; done

# The loader sees a library in /usr/local/lib only through its cache, which is root's to write.
LDCONFIG ?= $(if $(filter elf,$(SYSTEM)),/sbin/ldconfig,true)
refresh_loader = if [ -z '$(DESTDIR)' ] && [ "$$(id -u)" = 0 ]; then $(LDCONFIG); fi

install: all
	install -d '$(DESTDIR)$(BINDIR)' '$(DESTDIR)$(MANDIR)/man1' '$(DESTDIR)$(LIBDIR)/pkgconfig' \
		'$(DESTDIR)$(LIBDIR)/cmake/tfpb'
	install $(PROGRAMS:%=$(BUILD)/%$(EXE)) '$(DESTDIR)$(BINDIR)'
	install -m 644 $(PROGRAMS:%=man/%.1) '$(DESTDIR)$(MANDIR)/man1'
	install -m 644 $(BUILD)/libtfpb.a '$(DESTDIR)$(LIBDIR)'
	install $(BUILD)/$(SHARED_FILE) '$(DESTDIR)$(SHARED_DIR)'
ifeq ($(SYSTEM),windows)
	install -m 644 $(BUILD)/$(LINK_NAME) '$(DESTDIR)$(LIBDIR)'
else
	cp -PRf $(addprefix $(BUILD)/,$(filter-out $(SHARED_FILE),$(SONAME) $(LINK_NAME))) '$(DESTDIR)$(LIBDIR)'
endif
	@$(call install_tree,src/include,$$(cd src/include && find tfpb -name '*.h'),$(INCLUDEDIR))
	@$(call install_tree,$(GEN),$(GENERATED_HEADERS:$(GEN)/%=%),$(INCLUDEDIR)/tfpb/generated)
	@$(call install_tree,proto,$(PROTOS),$(PROTODIR))
ifneq ($(PROTO_DIR),proto)
	@$(call install_tree,$(PROTO_DIR),$(patsubst $(PROTO_DIR)/%,%,$(wildcard $(PROTOS:%=$(PROTO_DIR)/%))),$(PROTODIR))
endif
	@$(call configure,tfpb.pc,pkgconfig)
	@$(call configure,tfpb-config.cmake,cmake/tfpb)
	@$(call configure,tfpb-config-version.cmake,cmake/tfpb)
	@$(refresh_loader)

uninstall:
	rm -f $(foreach name,$(PROGRAMS),'$(DESTDIR)$(BINDIR)/$(name)$(EXE)' '$(DESTDIR)$(MANDIR)/man1/$(name).1')
	rm -f $(foreach file,libtfpb.a $(LINK_NAME) pkgconfig/tfpb.pc,'$(DESTDIR)$(LIBDIR)/$(file)')
	rm -f $(foreach file,$(sort $(SONAME) $(SHARED_FILE)),'$(DESTDIR)$(SHARED_DIR)/$(file)')
	rm -rf '$(DESTDIR)$(INCLUDEDIR)/tfpb' '$(DESTDIR)$(DATADIR)/tfpb' '$(DESTDIR)$(LIBDIR)/cmake/tfpb'
	@$(refresh_loader)

include scripts/setup.mk bench/rules.mk $(wildcard bench/jobs/*.mk) examples/rules.mk packaging/rules.mk \
	$(call files_in,tests,rules.mk) scripts/lint.mk
-include $(patsubst %.o,%.d,$(LIBRARY_OBJECTS) $(COMMAND_OBJECTS) $(PLUGIN_OBJECTS) \
	$(TEST_SUPPORT_OBJECTS) $(TEST_NAMES:=.o) $(BUILD)/examples/demo.o)
