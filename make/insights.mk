# Changes that are planted and that are not there, and speed; see docs/insights.md.

INSIGHTS_DATA ?= ../shared/data/reviews
INSIGHTS = $(TOOLS) python bench/insights.py $(BUILD) $(BENCH_CACHE)

.PHONY: bench-insights

bench-insights: all
	@mkdir -p $(BENCH_CACHE)
	@$(INSIGHTS) planted $(INSIGHTS_DATA)/instruments.json.gz
	@$(INSIGHTS) shuffled $(wildcard $(INSIGHTS_DATA)/*)
	@$(INSIGHTS) speed $(INSIGHTS_DATA)/beer.parquet
