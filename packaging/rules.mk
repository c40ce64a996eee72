# The source tarball, and the packages for Debian and conda; see docs/packaging.md.

.PHONY: dist distcheck check-debian check-fresh-debian check-conda check-versions

RELEASE_PACKAGES += lintian autopkgtest debootstrap
setup-release: conda/rattler-build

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

check-conda: dist
	packaging/check-conda.sh $(TARBALL) $(BUILD)/conda

lint: check-versions
check-versions:
	@packaging/check-versions.sh $(VERSION)
