#include "server/metrics.h"

#include <inttypes.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>

static const double bounds[] = {0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025,
                                0.05,    0.1,    0.25,  1,      5,     30};

enum { BUCKETS = G_N_ELEMENTS(bounds), STATUSES = STATUS_UNAVAILABLE + 1 };

typedef struct {
    const char *operation;
    uint64_t count, of_status[STATUSES], within[BUCKETS];
    double seconds;
} Series;

struct Metrics {
    const Routes *routes;
    const Overload *overload;
    gint64 started;
    pthread_mutex_t lock;
    size_t count;
    Series series[]; /* One for each route, and one for the rest. */
};

Metrics *metrics_new(const Routes *routes, const Overload *overload)
{
    Metrics *metrics = g_malloc0(sizeof *metrics + (routes->count + 1) * sizeof(Series));
    metrics->routes = routes;
    metrics->overload = overload;
    metrics->started = g_get_real_time() / G_USEC_PER_SEC;
    metrics->count = routes->count + 1;
    pthread_mutex_init(&metrics->lock, NULL);
    for (size_t s = 0; s < metrics->count; s++)
        metrics->series[s].operation = s < routes->count ? routes->all[s].name : "other";
    return metrics;
}

void metrics_free(Metrics *metrics)
{
    if (metrics)
        pthread_mutex_destroy(&metrics->lock);
    g_free(metrics);
}

void metrics_record(Metrics *metrics, const Route *route, Status status, double seconds)
{
    const Routes *routes = metrics->routes;
    Series *series = &metrics->series[route ? (size_t)(route - routes->all) : routes->count];
    pthread_mutex_lock(&metrics->lock);
    series->count++;
    series->of_status[status]++;
    series->seconds += seconds;
    for (size_t b = 0; b < BUCKETS; b++)
        series->within[b] += seconds <= bounds[b];
    pthread_mutex_unlock(&metrics->lock);
}

static void put_heading(GString *text, const char *name, const char *type, const char *help)
{
    g_string_append_printf(text, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void put_gauge(GString *text, const char *name, const char *help, double value)
{
    put_heading(text, name, "gauge", help);
    g_string_append_printf(text, "%s %.0f\n", name, value);
}

static void put_counts(GString *text, const Metrics *metrics)
{
    const char *name = "fire_requests_total";
    put_heading(text, name, "counter", "Requests answered.");
    for (const Series *s = metrics->series; s < metrics->series + metrics->count; s++)
        for (int status = STATUS_OK; status < STATUSES; status++)
            if (s->of_status[status])
                g_string_append_printf(text, "%s{operation=\"%s\",status=\"%d\"} %" PRIu64 "\n",
                                       name, s->operation, status, s->of_status[status]);
}

static void put_durations(GString *text, const Metrics *metrics)
{
    const char *name = "fire_request_duration_seconds";
    put_heading(text, name, "histogram", "Time from a whole request to its reply.");
    for (const Series *s = metrics->series; s < metrics->series + metrics->count; s++) {
        if (!s->count)
            continue;
        g_autofree char *label = g_strdup_printf("operation=\"%s\"", s->operation);
        for (size_t b = 0; b < BUCKETS; b++)
            g_string_append_printf(text, "%s_bucket{%s,le=\"%g\"} %" PRIu64 "\n", name, label,
                                   bounds[b], s->within[b]);
        g_string_append_printf(text, "%s_bucket{%s,le=\"+Inf\"} %" PRIu64 "\n", name, label,
                               s->count);
        g_string_append_printf(text, "%s_sum{%s} %.6f\n", name, label, s->seconds);
        g_string_append_printf(text, "%s_count{%s} %" PRIu64 "\n", name, label, s->count);
    }
}

static void put_overload(GString *text, const Overload *overload)
{
    put_gauge(text, "fire_connections", "Open connections.", overload->connections);
    const char *name = "fire_dropped_total";
    put_heading(text, name, "counter", "Requests and connections dropped under load.");
    for (DropCause cause = 0; cause < DROP_CAUSES; cause++)
        g_string_append_printf(text, "%s{cause=\"%s\"} %zu\n", name, drop_names[cause].label,
                               (size_t)overload->dropped[cause]);
}

static void put_project(GString *text, const fire_result *summary)
{
    put_gauge(text, "fire_generation", "Rises with each fit.",
              fire_result_get_number(summary, "/generation"));
    put_gauge(text, "fire_reviews", "Reviews in the project.",
              fire_result_get_number(summary, "/reviews"));
    put_gauge(text, "fire_users", "Users in the project.",
              fire_result_get_number(summary, "/users"));
    put_gauge(text, "fire_items", "Items in the project.",
              fire_result_get_number(summary, "/items"));
}

static void put_process(GString *text, const Metrics *metrics)
{
    put_gauge(text, "process_start_time_seconds", "When the server started.", metrics->started);
    put_heading(text, "process_cpu_seconds_total", "counter", "Processor time used.");
    g_string_append_printf(text, "process_cpu_seconds_total %.3f\n",
                           (double)clock() / CLOCKS_PER_SEC);
    g_autofree char *pages = NULL; /* The second number is the resident ones. */
    if (g_file_get_contents("/proc/self/statm", &pages, NULL, NULL))
        put_gauge(text, "process_resident_memory_bytes", "Memory in use.",
                  g_ascii_strtod(pages + strcspn(pages, " "), NULL) * sysconf(_SC_PAGESIZE));
}

char *metrics_text(Metrics *metrics, const fire_result *summary)
{
    GString *text = g_string_new(NULL);
    pthread_mutex_lock(&metrics->lock);
    put_counts(text, metrics);
    put_durations(text, metrics);
    pthread_mutex_unlock(&metrics->lock);
    put_overload(text, metrics->overload);
    if (summary)
        put_project(text, summary);
    put_process(text, metrics);
    return g_string_free(text, FALSE);
}
