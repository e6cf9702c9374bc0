/* Counts and times requests, for Prometheus. Safe from many threads. */
#pragma once

#include "server/overload.h"
#include "server/routes.h"

typedef struct Metrics Metrics;

/** Borrows both. */
Metrics *metrics_new(const Routes *routes, const Overload *overload);
void metrics_free(Metrics *metrics);

/** `route` is NULL for the page and for unknown paths, so no client can make up a label. */
void metrics_record(Metrics *metrics, const Route *route, Status status, double seconds);

/** The text format, with the project's counts from `summary` unless that is NULL. For g_free. */
char *metrics_text(Metrics *metrics, const fire_result *summary);
