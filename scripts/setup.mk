# The only targets that install anything on this machine.
#   setup          what building and `make check` need
#   setup-dev      that, and what the other checks in .ci/run need
#   setup-release  that, and what the checks before a release need
# A rules.mk adds its Debian packages to DEV_PACKAGES or RELEASE_PACKAGES, and makes its
# environments, such as conda/peers, prerequisites of setup-dev or setup-release.
PACKAGES := gcc libc6-dev pkg-config protobuf-compiler libprotobuf-dev \
	protobuf-c-compiler libprotobuf-c-dev libxxhash-dev zlib1g-dev check libjansson-dev

.PHONY: setup setup-dev-packages setup-dev setup-release
setup:
	$(if $(shell command -v apt-get),scripts/install-packages.sh $(PACKAGES),@scripts/name-packages.sh)

setup-dev: setup-dev-packages
setup-dev-packages: setup
	scripts/install-packages.sh $(sort $(DEV_PACKAGES))

setup-release: setup-dev
	scripts/install-packages.sh $(sort $(RELEASE_PACKAGES))

conda/%: FORCE
	scripts/conda-env.sh --create $*
