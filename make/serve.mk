# make bench-serve [PROJECT=beer.fire] [BENCH_FLAGS="--seconds 30"]
bench-serve:
	@scripts/environment.sh bench/serve.yml .deps/wrk
	@$(TOOLS) python bench/serve.py --build $(BUILD) --cache $(BENCH_CACHE) \
	    --wrk .deps/wrk/bin/wrk $(BENCH_FLAGS) $${PROJECT:+"$$PROJECT"}
