# Speed and memory; see docs/performance.md. What takes long to prepare is kept in BENCH_CACHE.

BENCH_REVIEWS ?= ../shared/data/reviews/movies.csv.gz
BENCH_CACHE ?= $(BUILD)/bench/cache
BENCHMARKS := bench-shap bench-shap-error bench-kmeans bench-paper bench-scale bench-growth bench-events bench-lists bench-serve
PEERS := .deps/peers

.PHONY: bench bench-peers $(BENCHMARKS)

# One at a time, even under -j.
bench:
	@for each in $(BENCHMARKS); do $(MAKE) --no-print-directory $$each || exit; done

$(BENCHMARKS): all | $(BENCH_CACHE)

$(BENCH_CACHE): | all
	@mkdir -p $@

bench-peers:
	@scripts/environment.sh bench/peers.yml $(PEERS)

bench-shap:
	@$(TOOLS) python bench/measure.py
	@$(BUILD)/bench/shap $(BENCH_CACHE)/shap.ubj

bench-shap-error:
	@$(BUILD)/bench/shap_error $(BENCH_CACHE)/largest.ubj

bench-kmeans bench-paper: bench-%: bench-peers
	@$(PEERS)/bin/python bench/$*.py $(BUILD) $(BENCH_CACHE) "$(BENCH_REVIEWS)"

bench-scale:
	@$(TOOLS) python bench/scale.py $(BUILD) $(BENCH_CACHE)

bench-growth:
	@$(BUILD)/bench/growth $(BENCH_CACHE)

bench-events:
	@$(TOOLS) python bench/events.py $(BUILD) $(BENCH_CACHE)
