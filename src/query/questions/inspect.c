/* How files of reviews, events and a catalog would be read. "samples" adds so many of the first
 * reviews. */
#include "data/catalog_read.h"
#include "data/events_read.h"
#include "data/read.h"
#include "query/question.h"

static json_t *first_reviews(const Reviews *reviews, double wanted)
{
    json_t *samples = json_array();
    for (size_t r = 0; r < reviews->count && (double)r < wanted; r++) {
        const Review *review = &reviews->rows[r];
        json_array_append_new(
            samples, json_pack("{ss? ss ss? sf sI ss}", "user",
                               string_table_text(reviews->users, review->user), "item",
                               string_table_text(reviews->items, review->item), "item_name",
                               reviews->item_names->pdata[review->item], "rating", review->rating,
                               "time", (json_int_t)review->time, "text", review->text));
    }
    return samples;
}

static json_t *inspect_reviews(GStrv files, const json_t *arguments, const fire_options *options,
                               fire_error **err)
{
    g_autoptr(json_t) report = NULL;
    g_autoptr(Reviews) reviews = reviews_read((const char *const *)files, options, &report, err);
    if (reviews && json_object_get(arguments, "samples"))
        json_object_set_new(report, "samples",
                            first_reviews(reviews, json_number_at(arguments, "samples")));
    return reviews ? g_steal_pointer(&report) : NULL;
}

static bool inspect_events(json_t *report, const fire_options *options, fire_error **err)
{
    json_t *part = NULL;
    g_autoptr(Events) events = events_read(options, &part, err);
    return events && json_object_set_new(report, "events", part) == 0;
}

static bool inspect_catalog(json_t *report, const fire_options *options, fire_error **err)
{
    json_t *part = NULL;
    g_autoptr(Catalog) catalog = catalog_read(options, &part, err);
    return catalog && json_object_set_new(report, "catalog", part) == 0;
}

static json_t *run(fire_project *project G_GNUC_UNUSED, const json_t *arguments,
                   const fire_options *options, fire_error **err)
{
    g_auto(GStrv) files = argument_paths(arguments, "files");
    bool reviews = files && *files, events = options_given(options, OPT_EVENTS),
         catalog = options_given(options, OPT_CATALOG);
    if (!reviews && !events && !catalog)
        return fail_null(err, FIRE_BAD_INPUT, "name the files to read");
    g_autoptr(json_t) report =
        reviews ? inspect_reviews(files, arguments, options, err) : json_object();
    bool ok = report && (!events || inspect_events(report, options, err)) &&
              (!catalog || inspect_catalog(report, options, err));
    return ok ? g_steal_pointer(&report) : NULL;
}

const Question inspect_question = {"inspect",
                                   run,
                                   FOR_INSPECT,
                                   {{"files", ARGUMENT_TEXTS}, {"samples", ARGUMENT_JSON}},
                                   NO_PROJECT};
