/* The public calls that give a result. */
#include "api/result.h"
#include "data/read.h"
#include "edit/changes.h"
#include "fit/fit.h"
#include "query/questions.h"

fire_result *fire_fit(const char *path, const char *const *files, const fire_options *options,
                      fire_error **err)
{
    return result_new(project_fit(path, files, options, err));
}

fire_project *fire_open(const char *path, const fire_options *options, fire_error **err)
{
    return project_open(path, options, err);
}

void fire_close(fire_project *project)
{
    project_free(project);
}

fire_result *fire_explain(fire_project *project, const char *user, const char *item,
                          const fire_options *options, fire_error **err)
{
    if (!item)
        return fail_null(err, FIRE_BAD_INPUT, "the item is missing");
    return result_new(ask_explain(project, user, item, options, err));
}

fire_result *fire_recommend(fire_project *project, const char *user, const char *const *items,
                            const fire_options *options, fire_error **err)
{
    return result_new(ask_recommend(project, user, items, options, err));
}

/* By way of JSON, so that these are checked and cleaned just as the server's are. */
static json_t *review_to_json(const fire_review *review, size_t position, fire_error **err)
{
    json_t *object =
        json_pack("{ss* ss* sf ss* ss* so*}", "user", review->user, "item", review->item, "rating",
                  review->rating, "text", review->text, "item_name", review->item_name, "time",
                  review->time ? json_integer(review->time) : NULL);
    return object
               ? object
               : fail_null(err, FIRE_BAD_INPUT,
                           "review %zu: its text must be UTF-8, and its rating a number", position);
}

fire_result *fire_add(fire_project *project, const fire_review *reviews, size_t count,
                      fire_error **err)
{
    g_autoptr(json_t) array = json_array();
    for (size_t r = 0; r < count; r++)
        if (json_array_append_new(array, review_to_json(&reviews[r], r + 1, err)) != 0)
            return NULL;
    g_autoptr(Reviews) checked = reviews_from_json(array, err);
    return checked ? result_new(project_add(project, checked, err)) : NULL;
}

fire_result *fire_erase(fire_project *project, const char *user, const char *item, fire_error **err)
{
    return result_new(project_erase(project, user, item, err));
}
