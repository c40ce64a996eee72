# Other compilers and machines, the source tarball and Debian's packages; see docs/packaging.md.

.PHONY: check-clang check-protobuf-c-latest check-cross dist distcheck check-debian \
	check-fresh-debian

DEV_PACKAGES += clang
RELEASE_PACKAGES += build-essential debhelper lintian debootstrap qemu-user \
	$(patsubst %,gcc-%-linux-gnu,i686 aarch64 s390x) $(patsubst %,libc6-dev-%-cross,i386 arm64 s390x)
setup-release: conda/protobuf-c

# ---- Portability ----

check-clang: $(GENERATED)
	$(MAKE) all check BUILD=$(BUILD)/clang CC=clang CFLAGS='$(CFLAGS) -Werror'

check-protobuf-c-latest:
	prefix=$$(scripts/conda-env.sh protobuf-c) && \
	PATH=$$prefix/bin:$$PATH PKG_CONFIG_PATH=$$prefix/lib/pkgconfig $(MAKE) all check \
		BUILD=$(BUILD)/protobuf-c-latest GEN=$(BUILD)/protobuf-c-latest/gen \
		LDFLAGS=-Wl,-rpath,$$prefix/lib LDFLAGS_FOR_BUILD=-Wl,-rpath,$$prefix/lib

CROSS_CHECKS := check-cross-i686 check-cross-aarch64 check-cross-s390x
# libc-bin has the C.UTF-8 locale in the machine's own byte order.
CROSS_LIBRARIES := libprotobuf-c-dev libprotobuf-c1 libxxhash-dev zlib1g-dev zlib1g check \
	libsubunit-dev libsubunit0 libjansson-dev libjansson4 libc-bin

.PHONY: $(CROSS_CHECKS)
check-cross:
	for target in $(CROSS_CHECKS); do $(MAKE) $$target || exit; done

# Debian and qemu have names of their own for some machines.
$(CROSS_CHECKS): private DEBIAN_CPU = $(subst i686,i386,$(subst aarch64,arm64,$*))
$(CROSS_CHECKS): private QEMU_CPU = $(subst i686,i386,$*)
$(CROSS_CHECKS): check-cross-%: $(GENERATED)
	root=$$(packaging/sysroot.sh $(DEBIAN_CPU) $(CROSS_LIBRARIES)) && \
	lib=lib/$(QEMU_CPU)-linux-gnu && libc=/usr/$*-linux-gnu && \
	libraries=$$libc/lib:$$root/$$lib:$$root/usr/$$lib && \
	$(MAKE) all check BUILD=$(BUILD)/$* CC=$*-linux-gnu-gcc AR=$*-linux-gnu-ar \
		CFLAGS='$(CFLAGS) -Werror' CPPFLAGS=-I$$root/usr/include \
		PKG_CONFIG="PKG_CONFIG_SYSROOT_DIR=$$root PKG_CONFIG_LIBDIR=$$root/usr/$$lib/pkgconfig pkg-config" \
		RUN="qemu-$(QEMU_CPU) -L $$libc -E LD_LIBRARY_PATH=$$libraries -E LOCPATH=$$root/usr/lib/locale"

# ---- Packages ----

TARBALL = $(BUILD)/tfpb-$(VERSION).tar.gz

# The last commit, dated by it, so that the same commit always gives the same bytes.
dist:
	@mkdir -p $(BUILD)
	git -c tar.umask=022 archive --prefix=tfpb-$(VERSION)/ --output=$(TARBALL:.gz=) HEAD
	gzip --best --no-name --force $(TARBALL:.gz=)

distcheck: dist
	packaging/check-dist.sh $(TARBALL)

check-debian: dist
	packaging/check-debian.sh $(TARBALL) $(BUILD)/debian

check-fresh-debian: dist
	packaging/check-fresh-debian.sh $(TARBALL)
