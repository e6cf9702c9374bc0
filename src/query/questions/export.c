/* Writes a table in the format that its file's extension names, whole or not at all. */
#include "base/output_file.h"
#include "forest/booster.h"
#include "project/access.h"
#include "query/export_events.h"
#include "query/export_tuples.h"
#include "query/output_path.h"
#include "query/question.h"
#include "store/generations.h"
#include "store/reviews.h"

static const struct {
    const char *name;
    TableFn *write;
} tables[] = {
    {"mentions", write_mentions}, {"tuples", write_tuples},           {"aspects", write_aspects},
    {"columns", write_columns},   {"predictions", write_predictions},
};

/* It does not load the model, so that reviews can be rescued from a project whose model is
 * damaged. */
static Reviews *load_reviews(fire_project *project, fire_error **err)
{
    g_autoptr(Access) access = access_read(project, err);
    return access && access_check_fitted(access, err)
               ? store_reviews(access->store, access->head.generation, err)
               : NULL;
}

static GBytes *load_booster(fire_project *project, fire_error **err)
{
    g_autoptr(Access) access = access_read(project, err);
    return access && access_check_fitted(access, err)
               ? store_learned(access->store, access->head.generation, "booster", err)
               : NULL;
}

static bool export_booster(fire_project *project, const char *path, fire_error **err)
{
    bool as_json = g_str_has_suffix(path, ".json");
    if (!as_json && !g_str_has_suffix(path, ".ubj"))
        return fail(err, FIRE_BAD_INPUT, "%s: a booster's name must end in .json or .ubj", path);
    g_autoptr(GBytes) kept = load_booster(project, err);
    if (!kept)
        return false;
    g_autoptr(GBytes) bytes = as_json ? booster_to_json(kept, err) : g_bytes_ref(kept);
    return bytes &&
           output_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), err);
}

static bool export_table(fire_project *project, const char *table, const char *path,
                         const fire_options *options, size_t *rows, fire_error **err)
{
    if (g_str_equal(table, "reviews")) {
        g_autoptr(Reviews) reviews = load_reviews(project, err);
        return reviews && write_reviews(reviews, path, rows, err);
    }
    if (g_str_equal(table, "events"))
        return write_events(project, path, rows, err);
    if (g_str_equal(table, "catalog"))
        return write_catalog(project, path, rows, err);
    for (size_t t = 0; t < G_N_ELEMENTS(tables); t++)
        if (g_str_equal(table, tables[t].name)) {
            g_autoptr(Snapshot) snapshot = snapshot_load(project, options, err);
            return snapshot && tables[t].write(snapshot, path, rows, err);
        }
    return fail(
        err, FIRE_BAD_INPUT,
        "the table is \"%s\", expected reviews, events, catalog, mentions, tuples, aspects, columns, "
        "predictions or booster",
        table);
}

static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    const char *table = json_text_at(arguments, "table"), *path = json_text_at(arguments, "output");
    if (!output_path_check(path, err))
        return NULL;
    if (g_str_equal(table, "booster"))
        return export_booster(project, path, err)
                   ? json_pack("{ss ss}", "table", table, "path", path)
                   : NULL;
    size_t rows = 0;
    if (!export_table(project, table, path, options, &rows, err))
        return NULL;
    return json_pack("{ss ss sI}", "table", table, "path", path, "rows", (json_int_t)rows);
}

const Question export_question = {
    "export", run, FOR_EXPORT, {{"table", .required = true}, {"output", .required = true}}};
