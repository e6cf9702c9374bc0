# The figures of docs/results.md.

.PHONY: bench-tpe bench-quality

bench-tpe: all
	@scripts/environment.sh bench/tpe.yml .deps/tpe
	@.deps/tpe/bin/python bench/tpe.py $(BUILD)/bench/tpe

.deps/tone/model.onnx:
	@scripts/environment.sh scripts/export_model.yml .deps/export
	@.deps/export/bin/python scripts/export_model.py tone \
	    distilbert/distilbert-base-uncased-finetuned-sst-2-english .deps/tone

# DATA is a folder of review files.
bench-quality: all .deps/tone/model.onnx
	@$(ENVIRONMENT)/bin/python -m venv .deps/efm
	@FIRE_BUILD=$(BUILD) .deps/efm/bin/pip install --quiet . 'cornac>=3,<4'
	@.deps/efm/bin/python bench/quality.py --fire $(BUILD)/fire --tone-model .deps/tone \
	    --work $(BUILD)/quality "$${DATA:?name a folder of review files with DATA=}"/*
