-- For wrk: USER and ITEM in the URL become random lines of the two files named after it.

local function lines_of(path)
  local lines = {}
  for line in io.lines(path) do lines[#lines + 1] = line end
  return lines
end

local users, items

function init(arguments)
  users, items = lines_of(arguments[1]), lines_of(arguments[2])
end

function request()
  local chosen = {USER = users[math.random(#users)], ITEM = items[math.random(#items)]}
  return wrk.format("GET", (wrk.path:gsub("%u+", chosen)))
end

function done(summary, latency)
  local failed = summary.errors
  print(string.format(
    '{"requests": %d, "seconds": %f, "errors": %d, "p50": %f, "p99": %f, "slowest": %f}',
    summary.requests, summary.duration / 1e6,
    failed.connect + failed.read + failed.write + failed.status + failed.timeout,
    latency:percentile(50) / 1e3, latency:percentile(99) / 1e3, latency.max / 1e3))
end
