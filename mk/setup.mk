# make setup: the Debian packages that building, testing and linting need.

PACKAGES += build-essential libjansson-dev libbox2d-dev libpng-dev libgif-dev dasm python3 \
    stella mame jq libcmocka-dev python3-pytest python3-pytest-xdist python3-pil python3-numpy \
    clang-format cppcheck shellcheck flake8 mypy

AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)

.PHONY: setup
setup:
	@installed=$$(dpkg-query -W -f '$${db:Status-Status}\n' $(sort $(PACKAGES)) 2>/dev/null | \
	    grep -cx installed); \
	if [ "$$installed" -lt $(words $(sort $(PACKAGES))) ]; then \
	    $(AS_ROOT) apt-get update && \
	    $(AS_ROOT) env DEBIAN_FRONTEND=noninteractive \
	        apt-get install -y --no-install-recommends $(sort $(PACKAGES)); \
	fi
