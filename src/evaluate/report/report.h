/* The report is the JSON of `fire evaluate --json`. Each measure adds its part, and the terminal
 * and the page are drawn from it alone. */
#pragma once

#include "base/json.h"
#include "metrics/bootstrap.h"

/** A number, or null for NaN. */
json_t *report_number(double value);

/** The object at `key`, which is added if need be. Borrowed. */
json_t *report_section(json_t *parent, const char *key);

/** A system's object, which is added if need be. Borrowed. */
json_t *report_system(json_t *report, const char *system);

void report_set(json_t *report, const char *system, const char *measure, double value);

/** The same, with its 95% interval. */
void report_set_interval(json_t *report, const char *system, const char *measure, Interval found);

/** FIRE's figure, or with no FIRE the first system's, less this one's, on the same rows. */
void report_set_difference(json_t *report, const char *system, const char *measure, Interval found);

/** A figure's standard deviation over folds. */
void report_set_deviation(json_t *report, const char *system, const char *measure,
                          double deviation);

/** Sets a whole number in one of the report's sections. */
void report_count(json_t *report, const char *section, const char *key, size_t count);

/** Says why a measure, or a group of them, was not taken. */
void report_missing(json_t *report, const char *measure, const char *reason);

/* Each is NaN where the report has no such figure. */
double report_number_at(const json_t *object, const char *key);
double report_get(const json_t *report, const char *system, const char *measure);
double report_deviation(const json_t *report, const char *system, const char *measure);
Interval report_interval(const json_t *report, const char *system, const char *measure);
Interval report_difference(const json_t *report, const char *system, const char *measure);
