/* How files of reviews would be read. "samples" adds so many of the first reviews. */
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

static json_t *run(fire_project *project G_GNUC_UNUSED, const json_t *arguments,
                   const fire_options *options, fire_error **err)
{
    g_auto(GStrv) files = argument_paths(arguments, "files");
    if (!*files)
        return fail_null(err, FIRE_BAD_INPUT, "name the files to read");
    g_autoptr(json_t) report = NULL;
    g_autoptr(Reviews) reviews = reviews_read((const char *const *)files, options, &report, err);
    if (reviews && json_object_get(arguments, "samples"))
        json_object_set_new(report, "samples",
                            first_reviews(reviews, json_number_at(arguments, "samples")));
    return reviews ? g_steal_pointer(&report) : NULL;
}

const Question inspect_question = {"inspect",
                                   run,
                                   FOR_INSPECT,
                                   {{"files", ARGUMENT_TEXTS, true}, {"samples", ARGUMENT_JSON}},
                                   NO_PROJECT};
