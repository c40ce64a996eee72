# make                the libraries, the command and the plugin, in build/
# make setup          installs the Debian packages that are missing
# make demo           runs an example
# make check          runs the tests
# make install        honours PREFIX, LIBDIR and DESTDIR; so does uninstall
# docs/development.md lists the targets for working on tfpb itself.

VERSION := $(shell sed -n 's/^.define TFPB_VERSION "\(.*\)"/\1/p' src/include/tfpb/base.h)
SONAME := libtfpb.so.1

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

# The tree of .proto files to compile. A packager can name TensorFlow's own.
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
generated = $(addprefix $(GEN)/,$(ALL_PROTOS:.proto=$1))
files_in = $(sort $(shell find $1 -name '$2'))
objects = $(patsubst %.c,$(BUILD)/%.o,$1)

GENERATED_SOURCES := $(call generated,.tfpb.c) $(call generated,.pb-c.c) $(GEN)/tfpb_schema.c
GENERATED_HEADERS := $(call generated,.tfpb.h) $(call generated,.pb-c.h)
GENERATED := $(GENERATED_SOURCES) $(GENERATED_HEADERS)
LIBRARY_SOURCES := $(call files_in,$(addprefix src/,core message wire schema format tensorflow),*.c)
LIBRARY_OBJECTS := $(call objects,$(GENERATED_SOURCES) $(LIBRARY_SOURCES))
COMMAND_SOURCES := $(call files_in,src/cli,*.c)
COMMAND_OBJECTS := $(call objects,$(COMMAND_SOURCES))
# The plugin prints the tables that the library's loader makes, so it has all that needs no schema.
PLUGIN_SOURCES := $(filter-out src/wire/any.c,$(call files_in, \
	$(addprefix src/,plugin schema core message wire format/lexical format/text),*.c))
PLUGIN_OBJECTS := $(call objects,$(PLUGIN_SOURCES))
BUILD_PLUGIN := $(GEN)/plugin/protoc-gen-tfpb

.PHONY: all demo check check-sanitized install uninstall clean FORCE
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(BUILD)/libtfpb.a $(BUILD)/libtfpb.so $(BUILD)/protoc-gen-tfpb $(BUILD)/tfpb

clean:
	rm -rf $(BUILD) $(filter-out %/README.md,$(wildcard $(GEN)/*))

# ---- Generating ----

# It changes only when the choice of files does. Everything waits for this rule, which waits for
# setup and clean if they were asked for too.
$(GEN)/inputs: FORCE | $(filter setup setup-dev clean,$(MAKECMDGOALS))
	@echo $(PROTO_DIR) $(PROTOS) $(FAST_TYPES) | cmp -s - $@ || \
		{ mkdir -p $(@D) && echo $(PROTO_DIR) $(PROTOS) $(FAST_TYPES) >$@; }

$(GEN)/plugin/library_paths.inc: $(GEN)/inputs
	@mkdir -p $(@D)
	@printf '"%s",\n' $(ALL_PROTOS) >$@

$(BUILD_PLUGIN): $(wildcard src/plugin/* src/schema/*) $(addprefix src/include/tfpb/,base.h type.h) \
		$(GEN)/plugin/library_paths.inc
	$(call say,cc)$(CC_FOR_BUILD) $(LANGUAGE) -Isrc -Isrc/include -I$(GEN)/plugin -o $@ $(PLUGIN_SOURCES) \
		$$($(PKG_CONFIG_FOR_BUILD) --cflags libxxhash) \
		$$($(PKG_CONFIG_FOR_BUILD) --cflags --libs libprotobuf-c) -lm $(LDFLAGS_FOR_BUILD)

# Writes to the folder $1 the code for the files $2 of the folders $3, with the plugin's options $4.
define generate
@mkdir -p $1
$(if $(V),,@echo "protoc $1/";)$(PROTOC) $(addprefix -I,$3 $(PROTOBUF_INCLUDE)) --plugin=$(BUILD_PLUGIN) \
	--tfpb_out=$1 $(addprefix --tfpb_opt=,structs $4) --include_imports \
	--descriptor_set_out=$1/schema.binpb $2
endef

$(GENERATED) &: $(BUILD_PLUGIN) $(addprefix $(PROTO_DIR)/,$(PROTOS))
	$(call generate,$(GEN),$(ALL_PROTOS),$(PROTO_DIR),registry=tfpb_schema $(FAST_TYPES:%=fast=%))

# ---- Compiling ----

# Prints one short line, or the whole command with V=1.
say = $(if $(V),,@echo "$1 $@";)

$(BUILD)/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	$(call say,cc)$(COMPILE) -MMD -MP -c -o $@ $<

$(LIBRARY_OBJECTS): private CODE_FLAGS := -fPIC -fno-plt -fno-semantic-interposition \
	-ffunction-sections -fdata-sections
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
	$(call say,ar)$(AR) qcsD $@ $^

# Only functions may bind locally: a program and the library must agree on descriptors' addresses.
$(BUILD)/libtfpb.so.$(VERSION): $(LIBRARY_OBJECTS) src/libtfpb.map
	$(call say,link)$(LINK) -shared -Wl,-soname,$(SONAME) -Wl,--version-script=src/libtfpb.map \
		-Wl,-Bsymbolic-functions -o $@ $(LIBRARY_OBJECTS) $(DEPENDENCY_LIBS)

$(BUILD)/libtfpb.so: $(BUILD)/libtfpb.so.$(VERSION)
	ln -sf $(<F) $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $@

$(BUILD)/tfpb: $(COMMAND_OBJECTS) $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -o $@ $^ $(DEPENDENCY_LIBS)

$(BUILD)/protoc-gen-tfpb: $(PLUGIN_OBJECTS)
	$(call say,link)$(LINK) -o $@ $^ $(shell $(PKG_CONFIG) --libs libprotobuf-c) -lm

$(BUILD)/demo: $(BUILD)/examples/demo.o $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) -o $@ $^ $(DEPENDENCY_LIBS)

demo: $(BUILD)/demo
	$(RUN) $< tests/data/small.run_metadata.pb

# ---- Testing ----

TEST_SUPPORT_OBJECTS := $(call objects,$(wildcard tests/support/*.c))
TESTS := $(patsubst %.c,$(BUILD)/%,$(call files_in,tests,*_test.c))
TEST_RUNS := $(TESTS:=.run)
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all

# The tests have a global named as the headers name their parameters.
$(BUILD)/tests/%.o: private WARNINGS += -Wno-shadow
$(BUILD)/tests/%.o: private PRIVATE_INCLUDES = -Isrc -Itests -DBUILD_DIR='"$(BUILD)"' \
	$(shell $(PKG_CONFIG) --cflags check) $(TEST_CFLAGS)

$(TESTS): %: %.o $(TEST_SUPPORT_OBJECTS) $(BUILD)/libtfpb.a
	$(call say,link)$(LINK) $(TEST_LDFLAGS) -o $@ $(filter %.o,$^) $(BUILD)/libtfpb.a \
		$(DEPENDENCY_LIBS) $(shell $(PKG_CONFIG) --libs check)

# `make build/tests/unit/wire/parse_test.run` runs one program.
.PHONY: $(TEST_RUNS)
$(TEST_RUNS): %.run: %
	@RUN='$(RUN)' $(RUN) $<

check: $(TEST_RUNS)

# An arena that guards each allocation takes none of the fast paths, so the tests run without too.
check-sanitized:
	for guards in 1 0; do ASAN_OPTIONS=allow_user_poisoning=$$guards \
		$(MAKE) check BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g1 $(SANITIZE)' || exit; done

# ---- Installing ----

MANDIR ?= $(DATADIR)/man
PROTODIR = $(DATADIR)/tfpb/proto
PROGRAMS := tfpb protoc-gen-tfpb

# Fills in the template pkgconfig/$1.in, and installs it in the folder $2 of LIBDIR.
configure = sed $(foreach name,VERSION SONAME PREFIX BINDIR LIBDIR INCLUDEDIR PROTODIR, \
	-e 's|@$(name)@|$(subst &,\&,$($(name)))|g') pkgconfig/$1.in >'$(DESTDIR)$(LIBDIR)/$2/$1' && \
	chmod 644 '$(DESTDIR)$(LIBDIR)/$2/$1'

# Installs the files $2 of the folder $1 under $3, at the same relative paths.
install_tree = echo 'install $1/ -> $(DESTDIR)$3/'; for file in $2; do \
	install -D -m 644 $1/$$file '$(DESTDIR)$3'/$$file || exit; done

# The loader sees a library in /usr/local/lib only through its cache, which is root's to write.
LDCONFIG ?= /sbin/ldconfig
refresh_loader = if [ -z '$(DESTDIR)' ] && [ "$$(id -u)" = 0 ]; then $(LDCONFIG); fi

install: all
	install -D -t '$(DESTDIR)$(BINDIR)' $(PROGRAMS:%=$(BUILD)/%)
	install -D -m 644 -t '$(DESTDIR)$(MANDIR)/man1' $(PROGRAMS:%=man/%.1)
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)' $(BUILD)/libtfpb.a $(BUILD)/libtfpb.so.$(VERSION)
	cp -P $(BUILD)/$(SONAME) $(BUILD)/libtfpb.so '$(DESTDIR)$(LIBDIR)'
	@$(call install_tree,src/include,$$(cd src/include && find tfpb -name '*.h'),$(INCLUDEDIR))
	@$(call install_tree,$(GEN),$(GENERATED_HEADERS:$(GEN)/%=%),$(INCLUDEDIR)/tfpb/generated)
	@$(call install_tree,$(PROTO_DIR),$(PROTOS),$(PROTODIR))
	install -d '$(DESTDIR)$(LIBDIR)/pkgconfig' '$(DESTDIR)$(LIBDIR)/cmake/tfpb'
	@$(call configure,tfpb.pc,pkgconfig)
	@$(call configure,tfpb-config.cmake,cmake/tfpb)
	@$(call configure,tfpb-config-version.cmake,cmake/tfpb)
	@$(refresh_loader)

uninstall:
	rm -f $(foreach name,$(PROGRAMS),'$(DESTDIR)$(BINDIR)/$(name)' '$(DESTDIR)$(MANDIR)/man1/$(name).1')
	rm -f $(foreach file,libtfpb.a libtfpb.so $(SONAME) libtfpb.so.$(VERSION) pkgconfig/tfpb.pc, \
		'$(DESTDIR)$(LIBDIR)/$(file)')
	rm -rf '$(DESTDIR)$(INCLUDEDIR)/tfpb' '$(DESTDIR)$(DATADIR)/tfpb' '$(DESTDIR)$(LIBDIR)/cmake/tfpb'
	@$(refresh_loader)

include scripts/setup.mk bench/rules.mk $(wildcard bench/jobs/*.mk) examples/rules.mk packaging/rules.mk \
	$(call files_in,tests,rules.mk) scripts/lint.mk
-include $(patsubst %.o,%.d,$(LIBRARY_OBJECTS) $(COMMAND_OBJECTS) $(PLUGIN_OBJECTS) \
	$(TEST_SUPPORT_OBJECTS) $(TESTS:=.o) $(BUILD)/examples/demo.o)
