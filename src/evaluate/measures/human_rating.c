#include "evaluate/measures/human_rating.h"

#include "evaluate/columns.h"
#include "evaluate/measures/judges.h"
#include "evaluate/report/report.h"
#include "table/writer.h"

#include <math.h>

enum { ROWS_OF_EACH = 100 };

/* What a person sees in one row; each part is for g_free. With no answer there is no row. */
typedef struct {
    char *review, *explanation, *answer;
} SheetRow;

static char *listed(const json_t *phrases)
{
    GString *text = g_string_new(NULL);
    for (size_t p = 0; p < json_array_size(phrases); p++)
        g_string_append_printf(text, "%s%s", p ? "; " : "",
                               json_string_value(json_array_get(phrases, p)));
    return g_string_free_and_steal(text);
}

static SheetRow show_extraction(const Sentence *sentence, const EvalData *data)
{
    g_autoptr(json_t) found = judges_evidence(sentence, data);
    if (!data || !*sentence->reference)
        return (SheetRow){0};
    g_autofree char *needs = listed(json_object_get(found, "needs"));
    g_autofree char *features = listed(json_object_get(found, "features"));
    return (SheetRow){g_strdup(data->reviews->rows[sentence->row].text), NULL,
                      *needs ? g_strdup_printf("Needs: %s. Features: %s.", needs, features)
                             : g_strdup("No need and no feature.")};
}

static const char *said(const Sentence *sentence, Check check)
{
    return sentence->checks[check] == 1 ? "yes" : "no";
}

static SheetRow show_alignment(const Sentence *sentence, const EvalData *data G_GNUC_UNUSED)
{
    if (isnan(sentence->checks[NEED_ALIGNED]))
        return (SheetRow){0};
    return (SheetRow){g_strdup(sentence->reference), g_strdup(sentence->text),
                      g_strdup_printf("Reflects the review's need: %s. Its feature: %s.",
                                      said(sentence, NEED_ALIGNED),
                                      said(sentence, FEATURE_ALIGNED))};
}

static SheetRow show_structure(const Sentence *sentence, const EvalData *data G_GNUC_UNUSED)
{
    if (isnan(sentence->checks[HAS_NEED]))
        return (SheetRow){0};
    return (SheetRow){NULL, g_strdup(sentence->text),
                      g_strdup_printf("Has a need: %s. A feature: %s. A link between them: %s.",
                                      said(sentence, HAS_NEED), said(sentence, HAS_FEATURE),
                                      said(sentence, HAS_LINK))};
}

static const struct {
    const char *name;
    SheetRow (*show)(const Sentence *sentence, const EvalData *data);
} tasks[] = {
    {"extraction", show_extraction},
    {"alignment", show_alignment},
    {"structure", show_structure},
};

enum { TASKS = G_N_ELEMENTS(tasks) };

static bool write_task(Writer *writer, size_t task, const Sentences *sentences,
                       const EvalData *data, fire_error **err)
{
    for (size_t s = 0, written = 0; s < sentences->sample_size && written < ROWS_OF_EACH; s++) {
        SheetRow exhibit = tasks[task].show(&sentences->rows[s], data);
        g_autofree char *review = exhibit.review, *explanation = exhibit.explanation;
        g_autofree char *answer = exhibit.answer;
        if (!answer)
            continue;
        writer_text(writer, tasks[task].name);
        writer_integer(writer, (int64_t)++written);
        writer_text(writer, review);
        writer_text(writer, explanation);
        writer_text(writer, answer);
        writer_text(writer, "How good is the answer, from 1 (poor) to 5 (excellent)?");
        writer_missing(writer);
        if (!writer_end_row(writer, err))
            return false;
    }
    return true;
}

bool sheet_write(const char *path, const Sentences *sentences, const EvalData *data,
                 fire_error **err)
{
    static const Heading headings[] = {
        {"task", CELL_TEXT},        {"number", CELL_INTEGER}, {"review", CELL_TEXT},
        {"explanation", CELL_TEXT}, {"answer", CELL_TEXT},    {"question", CELL_TEXT},
        {"rating", CELL_INTEGER},
    };
    if (!data && isnan(sentences->rows[0].checks[HAS_NEED]))
        return fail(
            err, FIRE_BAD_INPUT,
            "--blank-sheet has no verdicts to rate: they need --llm, or a project's test rows");
    g_autoptr(Writer) writer = writer_new(path, headings, G_N_ELEMENTS(headings), err);
    for (size_t task = 0; writer && task < TASKS; task++)
        if (!write_task(writer, task, sentences, data, err))
            return false;
    return writer && writer_finish(writer, err);
}

typedef struct {
    double rated, blank, sum, squares;
} Ratings;

static bool read_rating(const Table *table, void *context, fire_error **err)
{
    const char *name = columns_cell(table, "task");
    size_t task = 0;
    while (task < TASKS && g_strcmp0(name, tasks[task].name) != 0)
        task++;
    if (task == TASKS)
        return fail(err, FIRE_BAD_INPUT,
                    "task is \"%.40s\", expected extraction, alignment or structure",
                    name ? name : "");

    double rating = NAN;
    if (!columns_number(table, "rating", 1, 5, &rating, err))
        return false;
    Ratings *ratings = (Ratings *)context + task;
    if (isnan(rating)) {
        ratings->blank++;
        return true;
    }
    ratings->rated++;
    ratings->sum += rating;
    ratings->squares += rating * rating;
    return true;
}

static json_t *summary_of(const Ratings *ratings)
{
    double mean = ratings->sum / ratings->rated;
    double variance = fabs(ratings->squares - mean * ratings->sum) / (ratings->rated - 1);
    return json_pack("{so so sI sI}", "mean", report_number(mean), "deviation",
                     report_number(sqrt(variance)), "rated", (json_int_t)ratings->rated, "blank",
                     (json_int_t)ratings->blank);
}

bool sheets_summarise(json_t *report, const fire_options *options, fire_error **err)
{
    Ratings ratings[TASKS] = {0};
    for (const char *const *path = options_list(options, OPT_FILLED_SHEET); *path; path++) {
        g_autoptr(Table) table =
            columns_open(*path, (const char *[]){"task", "rating", NULL}, options, err);
        if (!table || !columns_each_row(table, read_rating, ratings, err))
            return false;
    }

    double rated = 0;
    for (size_t task = 0; task < TASKS; task++) {
        json_object_set_new(report_section(report, "human"), tasks[task].name,
                            summary_of(&ratings[task]));
        rated += ratings[task].rated;
    }
    return rated > 0 || fail(err, FIRE_BAD_INPUT, "no sheet has anything in its rating column");
}
