# make lint: formatters in check mode, linters and the Python type checker.

LISTED = $(shell git ls-files --cached --others --exclude-standard $(1))
SHELL_SCRIPTS = $(call LISTED,.ci/run completion '*.sh' '*.bash')
CPPCHECK = cppcheck --quiet --error-exitcode=1 --inline-suppr -j2 -Isrc \
    --enable=warning,performance,portability -DPEGFALL_VERSION='"0"' --include=mk/cppcheck.h

.PHONY: lint lint-format lint-c lint-scripts format
lint: lint-format lint-c lint-scripts

lint-format:
	@clang-format --dry-run --Werror $(call LISTED,'*.c' '*.h' '*.cpp')

lint-c:
	@$(CPPCHECK) --language=c $(call LISTED,'*.c')
	@$(CPPCHECK) $(call LISTED,'*.cpp')

lint-scripts:
	shellcheck $(SHELL_SCRIPTS)
	@$(PYTHON) -m flake8 $(call LISTED,'*.py')
	@for folder in $(sort $(dir $(call LISTED,'*.py' ':!tests'))); do \
	    $(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $$folder*.py || exit; done

format:
	@clang-format -i $(call LISTED,'*.c' '*.h' '*.cpp')
