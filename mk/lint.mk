# make lint: formatters in check mode, linters and the Python type checker.

LISTED = $(shell git ls-files --cached --others --exclude-standard $(1))
SHELL_SCRIPTS = $(call LISTED,.ci/run completion '*.sh' '*.bash')

.PHONY: lint lint-format lint-c lint-scripts format
lint: lint-format lint-c lint-scripts

lint-format:
	@clang-format --dry-run --Werror $(call LISTED,'*.c' '*.h' '*.cpp')

lint-c:
	@cppcheck --quiet --error-exitcode=1 --inline-suppr -j2 -Isrc -DPEGFALL_VERSION='"0"' \
	    --enable=warning,performance,portability $(call LISTED,'*.c' '*.cpp')

lint-scripts:
	shellcheck $(SHELL_SCRIPTS)
	@$(PYTHON) -m flake8 $(call LISTED,'*.py')
	@$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(call LISTED,'*.py' ':!tests')

format:
	@clang-format -i $(call LISTED,'*.c' '*.h' '*.cpp')
