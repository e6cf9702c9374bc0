/* A difference counts only if its whole 95% interval is on one side of zero. */
#include "evaluate/report/verdict.h"

#include "evaluate/report/report.h"

#include <math.h>

enum { FEWEST_CLAIMS = 30 };

static const double TRUE_ENOUGH = 0.75; /* Of the claims that are put to the test. */

typedef enum { UNKNOWN, BAD, GOOD } Grade;

static json_t *grade_json(Grade grade)
{
    return grade == UNKNOWN ? json_null() : json_boolean(grade == GOOD);
}

G_GNUC_PRINTF(4, 5)
static Grade find(json_t *findings, const char *topic, Grade grade, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_t *text = json_vsprintf(format, arguments);
    va_end(arguments);
    json_array_append_new(
        findings, json_pack("{ss so so}", "topic", topic, "good", grade_json(grade), "text", text));
    return grade;
}

static Grade judge_claims(const json_t *report, json_t *findings)
{
    double claims = report_get(report, "fire", "claims");
    if (claims < FEWEST_CLAIMS)
        return find(findings, "truth", UNKNOWN,
                    "Held-out reviews put only %.0f claims to the test, too few to judge by.",
                    claims);

    double truth = report_get(report, "fire", "claim_truth");
    Interval gain = report_interval(report, "fire", "claim_gain");
    return find(findings, "truth", truth >= TRUE_ENOUGH && gain.high >= 0 ? GOOD : BAD,
                "Where a held-out review judges a cited aspect, it agrees %.0f%% of the time (%.0f "
                "claims). That is %s a guess from the item's mean rating, at %.0f%%.",
                100 * truth, claims,
                gain.low > 0    ? "better than"
                : gain.high < 0 ? "worse than"
                                : "not clearly better than",
                100 * report_get(report, "fire", "claim_guess"));
}

static Grade judge_placebo(const json_t *report, json_t *findings)
{
    Interval change = report_difference(report, "placebo", "log_loss");
    if (isnan(change.value))
        return UNKNOWN;
    if (change.high < 0)
        return find(findings, "placebo", GOOD,
                    "The aspects help: with them shuffled, log loss is worse by %.4f.",
                    -change.value);
    return find(findings, "placebo", BAD,
                "The aspects add no accuracy here: a model with them shuffled predicts %s.",
                change.low > 0 ? "better" : "as well");
}

static void judge_accuracy(const json_t *report, json_t *findings)
{
    Interval change = report_difference(report, "bias", "log_loss");
    Grade grade = change.high < 0 ? GOOD : change.low > 0 ? BAD : UNKNOWN;
    find(findings, "accuracy", grade,
         "By log loss, predictions are %s those from a bias for each user and item alone. Weighted "
         "F1 is %.3f against %.3f, and %.3f for always giving the commonest class.",
         (const char *[]){"about as good as", "worse than", "better than"}[grade],
         report_get(report, "fire", "weighted_f1"), report_get(report, "bias", "weighted_f1"),
         report_get(report, "majority", "weighted_f1"));
}

static void judge_reasons(const json_t *report, json_t *findings)
{
    double cited = report_get(report, "fire", "deletion");
    double other = report_get(report, "fire", "deletion_other");
    if (!isnan(cited))
        find(
            findings, "deletion", cited > other ? GOOD : BAD,
            "Setting the reasons to average moves the score by %.3f; as many other aspects move it "
            "by %.3f.",
            cited, other);

    double citing = report_get(report, "fire", "with_aspect");
    find(findings, "coverage", citing >= 0.5 ? GOOD : BAD,
         "%.0f%% of explanations cite an aspect; %.0f%% have one that moves the score, and %.0f%% "
         "rest on the user's own interests.",
         100 * citing, 100 * report_get(report, "fire", "with_reason"),
         100 * report_get(report, "fire", "personal"));
}

static const char *headline(Grade truth, Grade placebo)
{
    if (truth == UNKNOWN)
        return "There is too little evidence to tell whether the explanations can be trusted.";
    if (truth == BAD)
        return "Be careful with the explanations: held-out reviews give them weak support.";
    if (placebo == GOOD)
        return "The explanations can be trusted: held-out reviews bear them out, and their aspects "
               "improve predictions.";
    if (placebo == BAD)
        return "The explanations can be trusted as descriptions of the items, but not as proof of "
               "what causes ratings.";
    return "Held-out reviews bear the explanations out. Whether their aspects improve predictions "
           "was not tested.";
}

void verdict_add(json_t *report)
{
    json_t *findings = json_array();
    Grade truth = judge_claims(report, findings);
    Grade placebo = judge_placebo(report, findings);
    judge_accuracy(report, findings);
    judge_reasons(report, findings);
    json_object_set_new(report, "verdict",
                        json_pack("{ss so so}", "headline", headline(truth, placebo),
                                  "aspects_help", grade_json(placebo), "findings", findings));
}
