#include "server/operations.h"

#include "data/read.h"
#include "edit/changes.h"
#include "explain/profile_summary.h"
#include "query/query_context.h"
#include "query/questions.h"
#include "server/search.h"

enum { USUAL_PAGE = 20 };

/* The only options that a request can set. None may name a file or an LLM. */
static const struct {
    const char *key;
    Option option;
} settable[] = {
    {"needs", OPT_NEEDS}, {"what_if", OPT_WHAT_IF}, {"versus", OPT_VERSUS},
    {"n", OPT_TOP},       {"offset", OPT_OFFSET},   {"exclude", OPT_EXCLUDE},
};

/* For g_free. Empty text is NULL, as a form or a template sends it for "nobody". */
static char *text_of(const json_t *value)
{
    if (json_is_number(value))
        return g_strdup_printf("%.0f", json_number_value(value));
    return json_string_length(value) ? g_strdup(json_string_value(value)) : NULL;
}

static char *text_at(const json_t *input, const char *key)
{
    return text_of(json_object_get(input, key));
}

/* Takes an array or one value. */
static GStrv texts_of(const json_t *value)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    for (size_t t = 0; t < count; t++) {
        g_autofree char *text = text_of(json_is_array(value) ? json_array_get(value, t) : value);
        if (text)
            g_strv_builder_add(texts, text);
    }
    return g_strv_builder_end(texts);
}

static fire_options *options_of(const json_t *input, fire_error **err)
{
    g_autoptr(fire_options) options = fire_options_new();
    for (size_t s = 0; s < G_N_ELEMENTS(settable); s++) {
        g_auto(GStrv) texts = texts_of(json_object_get(input, settable[s].key));
        for (char **text = texts; *text; text++)
            if (!options_set(options, settable[s].option, *text, err))
                return NULL;
    }
    return g_steal_pointer(&options);
}

static json_t *explain(fire_project *project, json_t *input, fire_error **err)
{
    g_autoptr(fire_options) options = options_of(input, err);
    g_autofree char *user = text_at(input, "user");
    g_autofree char *item = text_at(input, "item");
    return options ? ask_explain(project, user, item, options, err) : NULL;
}

static json_t *explain_many(fire_project *project, json_t *input, fire_error **err)
{
    size_t count = json_array_size(input);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autofree Ids *pairs = g_new(Ids, count);
    for (size_t p = 0; p < count; p++) {
        char *user = text_at(json_array_get(input, p), "user");
        char *item = text_at(json_array_get(input, p), "item");
        g_ptr_array_add(texts, user);
        g_ptr_array_add(texts, item);
        pairs[p] = (Ids){user, item};
    }
    return ask_explain_all(project, pairs, count, NULL, err);
}

static json_t *recommend(fire_project *project, json_t *input, fire_error **err)
{
    g_autoptr(fire_options) options = options_of(input, err);
    if (!options)
        return NULL;
    g_autofree char *user = text_at(input, "user");
    const json_t *candidates = json_object_get(input, "items");
    g_auto(GStrv) items = candidates ? texts_of(candidates) : NULL;
    return ask_recommend(project, user, (const char *const *)items, options, err);
}

static json_t *list_aspects(fire_project *project, json_t *input G_GNUC_UNUSED, fire_error **err)
{
    return ask_aspects(project, err);
}

static json_t *describe_project(fire_project *project, json_t *input G_GNUC_UNUSED,
                                fire_error **err)
{
    g_autoptr(View) view = view_open(project, err);
    g_autoptr(json_t) summary = view ? view_summary(view, err) : NULL;
    if (!summary)
        return NULL;

    static const char *const keys[] = {"generation", "method", "reviews", "users", "items"};
    json_t *description = json_object();
    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++)
        json_object_set(description, keys[k], json_object_get(summary, keys[k]));
    return description;
}

static size_t page_size(const json_t *input)
{
    return json_object_get(input, "n") ? json_number_at(input, "n") : USUAL_PAGE;
}

static const char *search_text(const json_t *input)
{
    return json_text_at(input, "q") ? json_text_at(input, "q") : "";
}

static json_t *find_users(fire_project *project, json_t *input, fire_error **err)
{
    g_autoptr(View) view = view_open(project, err);
    return view ? view_users(view, search_text(input), page_size(input), err) : NULL;
}

static json_t *item_heading(const char *id, const char *name, const Profile *profile)
{
    return json_pack("{ss ss? sI sf}", "item", id, "item_name", name, "reviews",
                     (json_int_t)profile->reviews, "rating",
                     profile->rating_sum / MAX(profile->reviews, 1));
}

static json_t *find_items(fire_project *project, json_t *input, fire_error **err)
{
    g_autoptr(View) view = view_open(project, err);
    const ItemList *list = view ? view_items(view, err) : NULL;
    if (!list)
        return NULL;

    g_autoptr(GArray) found = search_catalog(list, search_text(input));
    size_t begin = json_number_at(input, "offset"), end = MIN(begin + page_size(input), found->len);
    json_t *items = json_array();
    for (size_t f = begin; f < end; f++) {
        size_t i = g_array_index(found, Found, f).item;
        json_array_append_new(items, item_heading(list->ids[i], list->names[i], list->profiles[i]));
    }
    return items;
}

static json_t *with_aspects(json_t *heading, json_t *aspects)
{
    json_object_set_new(heading, "aspects", aspects);
    return heading;
}

static json_t *get_user(fire_project *project, json_t *input, fire_error **err)
{
    const char *typed = json_text_at(input, "user");
    g_autoptr(QueryContext) context = query_context_open(project, NULL, err);
    g_auto(Entity) user = {0};
    if (!context || !query_context_need(context, OWNER_USER, typed, &user, err))
        return NULL;

    json_t *aspects = summarise_user(view_explainer(context->view), user.profile, err);
    json_int_t reviews = user.profile->reviews;
    return aspects ? with_aspects(json_pack("{ss sI}", "user", typed, "reviews", reviews), aspects)
                   : NULL;
}

static json_t *get_item(fire_project *project, json_t *input, fire_error **err)
{
    g_autoptr(QueryContext) context = query_context_open(project, NULL, err);
    g_auto(Entity) item = {0};
    if (!context ||
        !query_context_need(context, OWNER_ITEM, json_text_at(input, "item"), &item, err))
        return NULL;

    json_t *aspects = summarise_item(view_explainer(context->view), item.profile, err);
    return aspects ? with_aspects(item_heading(item.id, item.name, item.profile), aspects) : NULL;
}

static json_t *add_reviews(fire_project *project, json_t *input, fire_error **err)
{
    g_autoptr(Reviews) reviews = reviews_from_json(input, err);
    return reviews ? project_add(project, reviews, err) : NULL;
}

static json_t *erase(fire_project *project, json_t *input, fire_error **err)
{
    return project_erase(project, json_text_at(input, "user"), json_text_at(input, "item"), err);
}

Operation *operation_named(const char *name)
{
    static const struct {
        const char *name;
        Operation *run;
    } operations[] = {
        {"explain", explain},           {"compare", explain},
        {"what_if", explain},           {"explain_many", explain_many},
        {"recommend", recommend},       {"rerank", recommend},
        {"list_aspects", list_aspects}, {"describe_project", describe_project},
        {"find_users", find_users},     {"find_items", find_items},
        {"get_user", get_user},         {"get_item", get_item},
        {"add_reviews", add_reviews},   {"erase_user", erase},
        {"erase_item", erase},          {"erase_review", erase},
    };
    for (size_t o = 0; o < G_N_ELEMENTS(operations); o++)
        if (g_str_equal(operations[o].name, name))
            return operations[o].run;
    return NULL;
}
