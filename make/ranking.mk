# The figures of docs/ranking.md.

.PHONY: bench-ranking bench-ranking-peer

bench-ranking-peer:
	@scripts/environment.sh bench/ranking.yml .deps/ranking

# DATA is a folder of review files.
bench-ranking: all bench-ranking-peer | $(BENCH_CACHE)
	@.deps/ranking/bin/python bench/ranking.py $(BUILD) $(BENCH_CACHE) \
	    "$${DATA:?name a folder of review files with DATA=}"/*

# PROJECTS are timed too.
bench-lists: bench-ranking-peer
	@.deps/ranking/bin/python bench/list_speed.py $(BUILD) $(BENCH_CACHE) $(PROJECTS)
