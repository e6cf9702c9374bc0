# How well does the built-in extractor read, and how are the networks' weights made? See
# docs/extraction.md.

.PHONY: extraction tagger grader

# The last release that read by rules.
RULES_COMMIT := b56277c
RULES ?= .deps/rules/build/fire
DATA_FOLDER ?= ../shared/data

extraction: all $(RULES)
	@$(TOOLS) python bench/extraction.py --build $(BUILD) --rules $(RULES) --data $(DATA_FOLDER) $(EXTRACTION_FLAGS)
	@$(BUILD)/bench/tagger $(DATA_FOLDER)/reviews/hotels.csv.gz

.deps/rules/build/fire:
	@mkdir -p .deps/rules && git archive $(RULES_COMMIT) | tar -x -C .deps/rules
	@$(TOOLS) cmake -S .deps/rules -B $(@D) -G Ninja \
	    -DCMAKE_C_COMPILER="$(ENVIRONMENT)/bin/cc" -DCMAKE_PREFIX_PATH="$(ENVIRONMENT)"
	@$(TOOLS) cmake --build $(@D) --target fire

DMASTE ?= $(DATA_FOLDER)/aspects/dmaste

tagger:
	@scripts/environment.sh training/environment.yml .deps/training
	@.deps/training/bin/python training/train_tagger.py "$(DMASTE)" .deps/tagger-checkpoints

grader:
	@scripts/environment.sh training/environment.yml .deps/training
	@.deps/training/bin/python training/train_grader.py "$(DMASTE)" .deps/grader-checkpoints
