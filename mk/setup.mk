# make setup: installs Debian packages. Beside BUILD_GOALS alone it takes those that building and
# playing need (PACKAGES, and for the studio STUDIO_PACKAGES). Otherwise it takes those of the tests
# and the linters too (TEST_PACKAGES).

PACKAGES += build-essential libjansson-dev libbox2d-dev libpng-dev libgif-dev stella
TEST_PACKAGES += dasm python3 mame mame-tools jq libcmocka-dev python3-pytest python3-pytest-xdist python3-pil \
    python3-numpy ffmpeg clang-format cppcheck shellcheck flake8 mypy

BUILD_GOALS := all install demo studio windows macos musl
GOALS_TO_SET_UP = $(filter-out setup,$(MAKECMDGOALS))
NEEDS_NO_TESTS = $(if $(filter-out $(BUILD_GOALS),$(GOALS_TO_SET_UP)),,$(GOALS_TO_SET_UP))
WANTED_PACKAGES = $(sort $(PACKAGES) $(if $(NEEDS_NO_TESTS),,$(TEST_PACKAGES)) \
    $(if $(filter studio,$(GOALS_TO_SET_UP)),$(STUDIO_PACKAGES)))
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)

.PHONY: setup
setup:
	@installed=$$(dpkg-query -W -f '$${db:Status-Status}\n' $(WANTED_PACKAGES) 2>/dev/null | \
	    grep -cx installed); \
	if [ "$$installed" -lt $(words $(WANTED_PACKAGES)) ]; then \
	    $(AS_ROOT) apt-get update && \
	    $(AS_ROOT) env DEBIAN_FRONTEND=noninteractive \
	        apt-get install -y --no-install-recommends $(WANTED_PACKAGES); \
	fi
