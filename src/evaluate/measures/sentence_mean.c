#include "evaluate/measures/sentence_mean.h"

#include "evaluate/report/report.h"

#include <math.h>

void sentence_mean_report(json_t *report, const char *measure, const Sentences *sentences,
                          size_t count, SentenceValue *value, const void *context)
{
    g_autofree double *values = g_new(double, count);
    g_autofree double *differences = g_new(double, count);
    const Sentences *other = sentences->paired_with;
    size_t known = 0, paired = 0;
    for (size_t s = 0; s < count; s++) {
        double theirs = value(&sentences->rows[s], context);
        double difference = other ? value(&other->rows[s], context) - theirs : NAN;
        if (!isnan(theirs))
            values[known++] = theirs;
        if (!isnan(difference))
            differences[paired++] = difference;
    }
    report_set_interval(report, sentences->system, measure, bootstrap_mean(values, known));
    report_set_difference(report, sentences->system, measure, bootstrap_mean(differences, paired));
}
