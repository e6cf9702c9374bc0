#include "evaluate/report/tables.h"

#include "evaluate/report/report.h"
#include "evaluate/report/systems.h"

#include <math.h>

enum { MOST_COLUMNS = 8 };

typedef enum { FIGURES, WITH_INTERVALS, DIFFERENCES } Content;

typedef struct {
    const char *key, *label;
    int digits;
    bool bare; /* Of its interval, for want of room. */
} Column;

typedef struct {
    const char *id, *title, *note;
    Content content;
    Column columns[MOST_COLUMNS];
} Layout;

/* clang-format off */
#define PAIRED "On the same rows. An interval that holds zero shows no clear difference."

#define TRUTH_COLUMNS(suffix) \
    {{"claim_truth" suffix, "Agrees", 3, true}, {"claim_praise" suffix, "Praise", 3, true}, \
     {"claim_usual" suffix, "Usual", 3, true}, {"claim_guess" suffix, "By rating", 3, true}, \
     {"claim_lead" suffix, "Lead", 3}, {"claims" suffix, "Claims", 0, true}}

static const Layout layouts[] = {
    {"accuracy", "Predictions", "Higher F1 is better, and lower losses.", WITH_INTERVALS,
     {{"weighted_f1", "Weighted F1", 3}, {"macro_f1", "Macro F1", 3, true},
      {"log_loss", "Log loss", 3, true}, {"rmse", "RMSE", 3}, {"mae", "MAE", 3, true}}},
    {"differences", "Predictions", PAIRED, DIFFERENCES,
     {{"weighted_f1", "Weighted F1", 3}, {"log_loss", "Log loss", 3}, {"rmse", "RMSE", 3}}},
    {"classes", "Recall and calibration",
     "Calibration error is the mean gap between a stated probability and how often it came true.",
     FIGURES,
     {{"recall_negative", "Negative", 3}, {"recall_neutral", "Neutral", 3},
      {"recall_positive", "Positive", 3}, {"calibration_error", "Calibration error", 3}}},
    {"lists", "Recommendations",
     "A hit is an item that the user went on to choose and like, among all items. Popularity, kNN "
     "and EASE are tuned on the validation rows. Pair order asks only which of two reviewed "
     "items they rated higher.",
     WITH_INTERVALS,
     {{"ndcg", "NDCG@10", 3}, {"recall", "Recall@10", 3}, {"hit_rate", "Hit rate@10", 3},
      {"pair_order", "Pair order", 3}}},
    {"list_differences", "Recommendations", PAIRED, DIFFERENCES,
     {{"ndcg", "NDCG@10", 3}, {"recall", "Recall@10", 3}, {"hit_rate", "Hit rate@10", 3}}},
    {"list_variety", "Variety of lists, and their terms",
     "Coverage is the share of items that are in some list, and overlap the share of a list that "
     "another user's has too. Deletion is how far the first item's choice score falls without the "
     "past item that it cites, or without another.", FIGURES,
     {{"coverage", "Coverage", 3}, {"overlap", "Overlap", 3}, {"term_deletion", "Deletion", 3},
      {"term_deletion_other", "Of another", 3}}},
    {"truth", "Truth of claims, as FIRE reads the reviews",
     "Where a held-out review judges a cited aspect, how often its tone is the one claimed; and how "
     "often a guess would be: always praise, the aspect's usual tone, or by whether the item's mean "
     "rating is above average. Lead is over the best of those.", WITH_INTERVALS, TRUTH_COLUMNS("")},
    {"truth_outside", "Truth of claims, as the classifier reads the reviews",
     "The same, with each passage's tone from --tone-model.", WITH_INTERVALS,
     TRUTH_COLUMNS("_outside")},
    {"reasons", "Reasons",
     "Deletion is how far the score moves with the reasons set to average, or as many other "
     "aspects. Stability is the overlap of the top three reasons between two seeds.", FIGURES,
     {{"with_aspect", "Cite an aspect", 3}, {"with_reason", "Have a reason", 3},
      {"personal", "Personal", 3}, {"deletion", "Deletion", 3}, {"deletion_other", "Of others", 3},
      {"stability", "Stability", 3}}},
    {"alignment", "Alignment and structure", NULL, FIGURES,
     {{"need_alignment", "Need (S_u)", 3}, {"feature_alignment", "Feature (S_i)", 3},
      {"top_alignment", "First cited", 3}, {"has_need", "Has need", 3},
      {"has_feature", "Has feature", 3}, {"has_link", "Has link", 3}}},
    {"alignment_differences", "Alignment", PAIRED, DIFFERENCES,
     {{"need_alignment", "Need (S_u)", 3}, {"feature_alignment", "Feature (S_i)", 3},
      {"top_alignment", "First cited", 3}}},
    {"tone", "Tone",
     "How often an outside reader finds a sentence on the side of its prediction.", FIGURES,
     {{"tone_agreement", "Agrees", 3}, {"tone_positive", "If positive", 3},
      {"tone_negative", "If negative", 3}}},
    {"diversity", "Diversity",
     "USR is the share of distinct sentences; masked, it ignores names and numbers. Top opening is "
     "the share with the commonest first four words.", FIGURES,
     {{"usr", "USR", 3}, {"usr_masked", "USR masked", 3}, {"top_opening", "Top opening", 3},
      {"distinct2", "Distinct-2", 3}}},
    {"items", "Each item's sentence, with no user",
     "Specificity is the chance that held-out reviews point to the right item of ten. A guess gets "
     ".10. Captions are counted among items of four stars or more.", FIGURES,
     {{"specificity", "Specificity", 2}, {"usr_items", "USR", 3}, {"median_words", "Median words", 0},
      {"most_words", "Most words", 0}, {"captioned", "With a caption", 2}}},
    {"overlap", "Overlap with the held-out review",
     "These reward imitating a review, which an explanation need not do.", FIGURES,
     {{"bleu1", "BLEU-1", 3}, {"bleu4", "BLEU-4", 3}, {"rouge1", "ROUGE-1", 3},
      {"rouge2", "ROUGE-2", 3}, {"rougeL", "ROUGE-L", 3}, {"fmr", "FMR", 3}, {"fcr", "FCR", 3},
      {"div", "DIV", 3}}},
    {"overlap_differences", "Overlap", PAIRED, DIFFERENCES,
     {{"bleu1", "BLEU-1", 2}, {"bleu4", "BLEU-4", 2}, {"rougeL", "ROUGE-L", 2}}},
};

/* clang-format on */

static json_t *figure(double value, int digits)
{
    return isnan(value) ? json_string("") : json_sprintf("%.*f", digits, value);
}

static json_t *cell_of(const json_t *report, const char *system, const Column *column,
                       Content content)
{
    int digits = column->digits;
    if (content == DIFFERENCES) {
        Interval gap = report_difference(report, system, column->key);
        return isnan(gap.value) ? json_string("")
                                : json_sprintf("%+.*f [%+.*f, %+.*f]", digits, gap.value, digits,
                                               gap.low, digits, gap.high);
    }
    double deviation = report_deviation(report, system, column->key);
    if (!isnan(deviation))
        return json_sprintf("%.*f ± %.*f", digits, report_get(report, system, column->key), digits,
                            deviation);
    Interval found = report_interval(report, system, column->key);
    if (content == FIGURES || isnan(found.low) || column->bare)
        return figure(report_get(report, system, column->key), digits);
    return json_sprintf("%.*f [%.*f, %.*f]", digits, found.value, digits, found.low, digits,
                        found.high);
}

static bool is_blank(const json_t *row, size_t column)
{
    return json_string_length(json_array_get(row, column)) == 0;
}

static void drop_blank_columns(json_t *rows)
{
    for (size_t c = json_array_size(json_array_get(rows, 0)) - 1; c > 0; c--) {
        bool blank = true;
        for (size_t r = 1; r < json_array_size(rows); r++)
            blank &= is_blank(json_array_get(rows, r), c);
        for (size_t r = 0; blank && r < json_array_size(rows); r++)
            json_array_remove(json_array_get(rows, r), c);
    }
}

static json_t *rows_of_layout(const json_t *report, const GPtrArray *systems, const Layout *layout)
{
    json_t *rows = json_pack("[[s]]", "");
    for (size_t c = 0; c < MOST_COLUMNS && layout->columns[c].key; c++)
        json_array_append_new(json_array_get(rows, 0), json_string(layout->columns[c].label));

    for (size_t s = 0; s < systems->len; s++) {
        g_autoptr(json_t) row = json_pack("[s]", system_label(systems->pdata[s]));
        bool blank = true;
        for (size_t c = 0; c < MOST_COLUMNS && layout->columns[c].key; c++) {
            json_array_append_new(
                row, cell_of(report, systems->pdata[s], &layout->columns[c], layout->content));
            blank &= is_blank(row, c + 1);
        }
        if (!blank)
            json_array_append(rows, row);
    }
    drop_blank_columns(rows);
    return rows;
}

static json_t *human_rows(const json_t *report)
{
    json_t *rows = json_pack("[[sssss]]", "", "Mean", "Deviation", "Rated", "Left blank");
    const char *task = NULL;
    json_t *found = NULL;
    json_object_foreach (json_object_get(report, "human"), task, found)
        json_array_append_new(rows,
                              json_pack("[soooo]", task, figure(report_number_at(found, "mean"), 2),
                                        figure(report_number_at(found, "deviation"), 2),
                                        figure(report_number_at(found, "rated"), 0),
                                        figure(report_number_at(found, "blank"), 0)));
    return rows;
}

static const char *alignment_note(const json_t *report)
{
    return json_text_is(report, "judge", "llm")
               ? "As the LLM judges them. First cited is a proxy: whether the first aspect cited is "
                 "among the held-out review's."
               : "A proxy, with no LLM: whether a cited aspect is among the held-out review's, and "
                 "what the reasons hold. The baselines cite one aspect, so compare them on the "
                 "first cited.";
}

/* Takes over `rows`. */
static void add_table(json_t *tables, const char *id, const char *title, const char *note,
                      json_t *rows)
{
    if (json_array_size(rows) > 1)
        json_array_append_new(tables, json_pack("{ss ss ss sO}", "id", id, "title", title, "note",
                                                note, "rows", rows));
    json_decref(rows);
}

json_t *tables_of(const json_t *report)
{
    json_t *tables = json_array();
    g_autoptr(GPtrArray) systems = systems_in_order(report);
    for (size_t l = 0; systems->len > 0 && l < G_N_ELEMENTS(layouts); l++) {
        const Layout *layout = &layouts[l];
        g_autofree char *title = layout->content == DIFFERENCES
                                     ? g_strdup_printf("%s: %s less each system", layout->title,
                                                       system_label(systems->pdata[0]))
                                     : g_strdup(layout->title);
        add_table(tables, layout->id, title, layout->note ? layout->note : alignment_note(report),
                  rows_of_layout(report, systems, layout));
    }
    add_table(tables, "human", "Human check", "Ratings from 1, poor, to 5, excellent.",
              human_rows(report));
    return tables;
}

char *tables_caption(const json_t *report)
{
    const json_t *rows = json_object_get(report, "rows");
    const json_t *samples = json_object_get(report, "samples");
    GString *text = g_string_new(NULL);
    if (json_text_at(report, "method"))
        g_string_append_printf(text, "The %s method. ", json_text_at(report, "method"));
    if (json_object_get(rows, "train"))
        g_string_append_printf(text, "%.0f training, %.0f validation and %.0f test rows. ",
                               json_number_at(rows, "train"), json_number_at(rows, "validation"),
                               json_number_at(rows, "test"));
    if (samples)
        g_string_append_printf(
            text, "Wording is measured on %.0f sentences. Brackets hold 95%% intervals.",
            json_number_at(samples, "sentences"));
    if (json_object_get(report, "folds"))
        g_string_append_printf(text,
                               " Figures are means over %zu folds, ± their standard deviation; the "
                               "counts here are the first fold's.",
                               json_array_size(json_object_get(report, "folds")));
    return g_string_free(text, text->len == 0);
}
