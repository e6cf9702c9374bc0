/* Adds reviews, events and a catalog's items: each from an array of objects, or from files. */
#include "data/catalog_read.h"
#include "data/events_read.h"
#include "data/read.h"
#include "edit/changes.h"
#include "query/question.h"

static void additions_clear(Additions *additions)
{
    reviews_free(additions->reviews);
    events_free(additions->events);
    catalog_free(additions->catalog);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Additions, additions_clear)

/* An argument that has its option's name holds objects, or else paths as the option would. */
static bool take_paths(json_t *arguments, Option option, fire_options *options, fire_error **err)
{
    const char *name = option_specs[option].name;
    json_t *value = json_object_get(arguments, name);
    g_autoptr(json_t) paths = json_is_string(value) ? json_pack("[O]", value) : json_incref(value);
    if (!json_is_string(json_array_get(paths, 0)))
        return !value || !options_given(options, option) ||
               fail(err, FIRE_BAD_INPUT, "give the %s either as an array or as files", name);
    for (size_t p = 0; p < json_array_size(paths); p++) {
        const char *path = json_string_value(json_array_get(paths, p));
        if (!path)
            return fail(err, FIRE_BAD_INPUT, "\"%s\" mixes paths with other values", name);
        if (!options_set(options, option, path, err))
            return false;
    }
    return json_object_del(arguments, name) == 0;
}

static bool read_files(fire_project *project, GStrv files, fire_options *options,
                       Additions *additions, fire_error **err)
{
    bool reviews = files && *files, events = options_given(options, OPT_EVENTS),
         catalog = options_given(options, OPT_CATALOG);
    if ((reviews || events || catalog) &&
        !project_apply_saved_options(project, options, FOR_ADD, err))
        return false;
    return (!reviews ||
            (additions->reviews = reviews_read((const char *const *)files, options, NULL, err))) &&
           (!events || (additions->events = events_read(options, NULL, err))) &&
           (!catalog || (additions->catalog = catalog_read(options, NULL, err)));
}

static bool read_arrays(const json_t *arguments, Additions *additions, size_t *no_user,
                        fire_error **err)
{
    const json_t *reviews = json_object_get(arguments, "reviews"),
                 *events = json_object_get(arguments, "events"),
                 *catalog = json_object_get(arguments, "catalog");
    if (reviews && additions->reviews)
        return fail(err, FIRE_BAD_INPUT, "give either an array of reviews or files");
    return (!reviews || (additions->reviews = reviews_from_json(reviews, err))) &&
           (!events || (additions->events = events_from_json(events, no_user, err))) &&
           (!catalog || (additions->catalog = catalog_from_json(catalog, err)));
}

static json_t *run(fire_project *project, const json_t *given, const fire_options *typed,
                   fire_error **err)
{
    g_autoptr(json_t) arguments = json_copy((json_t *)given);
    g_autoptr(fire_options) options = options_copy(typed);
    g_auto(GStrv) files = argument_paths(arguments, "files");
    g_auto(Additions) additions = {0};
    size_t no_user = 0;
    if (!take_paths(arguments, OPT_EVENTS, options, err) ||
        !take_paths(arguments, OPT_CATALOG, options, err) ||
        !read_files(project, files, options, &additions, err) ||
        !read_arrays(arguments, &additions, &no_user, err))
        return NULL;
    if (!additions.reviews && !additions.events && !additions.catalog)
        return fail_null(err, FIRE_BAD_INPUT,
                         "there is nothing to add; give reviews, --events or --catalog");
    json_t *counts = project_add(project, additions, err);
    if (no_user)
        json_object_set_new(json_object_get(counts, "events"), "no_user",
                            json_integer((json_int_t)no_user));
    return counts;
}

const Question add_question = {
    "add",
    run,
    FOR_ADD,
    {{"reviews", ARGUMENT_JSON},
     {"files", ARGUMENT_TEXTS},
     {"events", ARGUMENT_JSON},
     {"catalog", ARGUMENT_JSON}},
};
