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

/* How the claims stand beside the best of the guesses, by one reading of the held-out reviews. */
typedef enum { UNTESTED, WEAK, LIKE_A_GUESS, ABOVE_GUESSES } Support;

static const struct {
    const char *key, *words;
} guesses[] = {
    {"claim_praise", "always saying praise"},
    {"claim_usual", "each aspect's usual tone"},
    {"claim_guess", "a guess from the item's mean rating"},
};

static double figure_of(const json_t *report, const char *key, const char *suffix)
{
    g_autofree char *measure = g_strconcat(key, suffix, NULL);
    return report_get(report, "fire", measure);
}

static Support judge_claims(const json_t *report, json_t *findings, const char *suffix,
                            const char *reader)
{
    g_autofree char *topic = g_strconcat("truth", suffix, NULL);
    double claims = figure_of(report, "claims", suffix);
    if (claims < FEWEST_CLAIMS)
        find(
            findings, topic, UNKNOWN,
            "As %s reads them, held-out reviews put only %.0f claims to the test, too few to judge by.",
            reader, claims);
    if (!(claims >= FEWEST_CLAIMS))
        return UNTESTED;

    size_t best = 0;
    for (size_t g = 1; g < G_N_ELEMENTS(guesses); g++)
        if (figure_of(report, guesses[g].key, suffix) >
            figure_of(report, guesses[best].key, suffix))
            best = g;
    g_autofree char *lead_key = g_strconcat("claim_lead", suffix, NULL);
    Interval lead = report_interval(report, "fire", lead_key);
    double truth = figure_of(report, "claim_truth", suffix);
    Support support = truth < TRUE_ENOUGH || lead.high < 0 ? WEAK
                      : lead.low > 0                       ? ABOVE_GUESSES
                                                           : LIKE_A_GUESS;
    find(findings, topic, (Grade[]){UNKNOWN, BAD, UNKNOWN, GOOD}[support],
         "As %s reads them, held-out reviews that judge a cited aspect agree %.0f%% of the time "
         "(%.0f claims). That is %s the best simple guess, %s, at %.0f%%.",
         reader, 100 * truth, claims,
         lead.low > 0    ? "better than"
         : lead.high < 0 ? "worse than"
                         : "not clearly better than",
         guesses[best].words, 100 * figure_of(report, guesses[best].key, suffix));
    return support;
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
    Interval gain = report_interval(report, "fire", "deletion_gain");
    if (!isnan(cited))
        find(
            findings, "deletion", gain.low > 0 ? GOOD : BAD,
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

static const char *truth_headline(Support own, Support outside)
{
    if (own == UNTESTED)
        return "There is too little evidence to tell whether the explanations are true.";
    if (own == WEAK || outside == WEAK)
        return "Be careful with the explanations: held-out reviews give them weak support.";
    if (own == LIKE_A_GUESS || outside == LIKE_A_GUESS)
        return "Held-out reviews mostly agree with the explanations, but not clearly more than with "
               "a simple guess.";
    if (outside == UNTESTED)
        return "Held-out reviews, as FIRE itself reads them, bear the explanations out better than "
               "any simple guess.";
    return "The explanations can be trusted as descriptions of the items: by two readings, held-out "
           "reviews bear them out better than any simple guess.";
}

static json_t *headline(Support own, Support outside, Grade placebo)
{
    static const char *const of_placebo[] = {
        [UNKNOWN] = "",
        [BAD] = " They are no proof of what causes ratings.",
        [GOOD] = " Their aspects improve predictions.",
    };
    return json_sprintf("%s%s", truth_headline(own, outside), of_placebo[placebo]);
}

void verdict_add(json_t *report)
{
    json_t *findings = json_array();
    Support own = judge_claims(report, findings, "", "FIRE");
    Support outside = judge_claims(report, findings, "_outside", "the classifier");
    Grade placebo = judge_placebo(report, findings);
    judge_accuracy(report, findings);
    judge_reasons(report, findings);
    json_object_set_new(report, "verdict",
                        json_pack("{so so so}", "headline", headline(own, outside, placebo),
                                  "aspects_help", grade_json(placebo), "findings", findings));
}
