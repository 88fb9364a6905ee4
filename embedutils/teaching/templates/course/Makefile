PYTHON ?= python3

.PHONY: book install

book: install
	.venv/bin/jupyter-book build . --warningiserror --keep-going
	@echo "The book is at $(CURDIR)/_build/html/index.html"

install: .venv/installed

.venv/installed: @WHEEL@ constraints.txt
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet -c constraints.txt "./@WHEEL@[teach]"
	touch $@
