#include "evaluate/report/report.h"

#include <math.h>

json_t *report_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *report_section(json_t *parent, const char *key)
{
    if (!json_object_get(parent, key))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

json_t *report_system(json_t *report, const char *system)
{
    return report_section(report_section(report, "systems"), system);
}

void report_set(json_t *report, const char *system, const char *measure, double value)
{
    json_object_set_new(report_system(report, system), measure, report_number(value));
}

static void set_range(json_t *system, const char *kind, const char *measure, Interval found)
{
    if (isfinite(found.value))
        json_object_set_new(report_section(system, kind), measure,
                            json_pack("{sf so so}", "value", found.value, "low",
                                      report_number(found.low), "high", report_number(found.high)));
}

void report_set_interval(json_t *report, const char *system, const char *measure, Interval found)
{
    report_set(report, system, measure, found.value);
    set_range(report_system(report, system), "intervals", measure, found);
}

void report_set_difference(json_t *report, const char *system, const char *measure, Interval found)
{
    set_range(report_system(report, system), "differences", measure, found);
}

void report_set_deviation(json_t *report, const char *system, const char *measure, double deviation)
{
    if (isfinite(deviation))
        json_object_set_new(report_section(report_system(report, system), "deviations"), measure,
                            json_real(deviation));
}

void report_count(json_t *report, const char *section, const char *key, size_t count)
{
    json_object_set_new(report_section(report, section), key, json_integer((json_int_t)count));
}

void report_missing(json_t *report, const char *measure, const char *reason)
{
    json_object_set_new(report_section(report, "missing"), measure, json_string(reason));
}

double report_number_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static const json_t *find_system(const json_t *report, const char *system)
{
    return json_object_get(json_object_get(report, "systems"), system);
}

double report_get(const json_t *report, const char *system, const char *measure)
{
    return report_number_at(find_system(report, system), measure);
}

double report_deviation(const json_t *report, const char *system, const char *measure)
{
    return report_number_at(json_object_get(find_system(report, system), "deviations"), measure);
}

static Interval get_range(const json_t *system, const char *kind, const char *measure)
{
    const json_t *range = json_object_get(json_object_get(system, kind), measure);
    return (Interval){report_number_at(range, "value"), report_number_at(range, "low"),
                      report_number_at(range, "high")};
}

Interval report_interval(const json_t *report, const char *system, const char *measure)
{
    return get_range(find_system(report, system), "intervals", measure);
}

Interval report_difference(const json_t *report, const char *system, const char *measure)
{
    return get_range(find_system(report, system), "differences", measure);
}
