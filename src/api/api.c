/* The public calls on a project. */
#include "api/result.h"
#include "edit/changes.h"
#include "fit/fit.h"
#include "query/question.h"

/* Takes over `input`, which is NULL if some text in it was not UTF-8. */
static fire_result *ask(fire_project *project, const char *name, json_t *input,
                        const fire_options *options, fire_error **err)
{
    g_autoptr(json_t) owned = input;
    if (!owned)
        return fail_null(err, FIRE_BAD_INPUT, "an id is not UTF-8");
    return result_new(question_ask(project, name, owned, options, err));
}

fire_result *fire_query_with(fire_project *project, const char *name, const char *json,
                             const fire_options *options, fire_error **err)
{
    json_error_t trouble;
    g_autoptr(json_t) input =
        json_loads(json && *json ? json : "{}", JSON_REJECT_DUPLICATES, &trouble);
    if (!json_is_object(input))
        return fail_null(err, FIRE_BAD_INPUT, "the input is not a JSON object%s%s",
                         input ? "" : ": ", input ? "" : trouble.text);
    return ask(project, name, g_steal_pointer(&input), options, err);
}

fire_result *fire_query(fire_project *project, const char *name, const char *json, fire_error **err)
{
    return fire_query_with(project, name, json, project ? project_options(project) : NULL, err);
}

fire_result *fire_fit(const char *path, const char *const *files, const fire_options *options,
                      fire_error **err)
{
    return result_new((Answer){project_fit(path, files, options, err)});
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
    return ask(project, "explain", json_pack("{ss? ss}", "user", user, "item", item), options, err);
}

fire_result *fire_recommend(fire_project *project, const char *user, const char *const *items,
                            const fire_options *options, fire_error **err)
{
    g_autoptr(json_t) listed = items ? json_array() : json_null();
    for (; items && *items; items++)
        if (!**items || json_array_append_new(listed, json_string(*items)) != 0)
            return fail_null(err, FIRE_BAD_INPUT, "an item's id is empty, or is not UTF-8");
    return ask(project, "recommend", json_pack("{ss? sO}", "user", user, "items", listed), options,
               err);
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
    return ask(project, "add", json_pack("{sO}", "reviews", array), project_options(project), err);
}

fire_result *fire_erase(fire_project *project, const char *user, const char *item, fire_error **err)
{
    return result_new((Answer){project_erase(project, (ErasureRequest){user, item}, err)});
}
