#include "query/recommender.h"

#include "query/list_order.h"

struct Recommender {
    QueryContext *context;
    ListFilter filter;
    GHashTable *headings; /* For --brief: each item's id, name and caption, by its id. */
};

void recommender_free(Recommender *recommender)
{
    if (!recommender)
        return;
    g_hash_table_unref(recommender->headings);
    list_filter_clear(&recommender->filter);
    query_context_free(recommender->context);
    g_free(recommender);
}

typedef struct {
    json_t *item, *item_name, *caption; /* Shared by the rows of many lists. */
} Heading;

static void heading_free(void *data)
{
    Heading *heading = data;
    json_decref(heading->item);
    json_decref(heading->item_name);
    json_decref(heading->caption);
    g_free(heading);
}

Recommender *recommender_open(fire_project *project, const fire_options *options, fire_error **err)
{
    g_autoptr(Recommender) recommender = g_new(Recommender, 1);
    *recommender =
        (Recommender){query_context_open(project, options, err),
                      {0},
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, heading_free)};
    bool ok = recommender->context && query_context_follow_order(recommender->context, err) &&
              list_filter_read(&recommender->filter, recommender->context, err);
    return ok ? g_steal_pointer(&recommender) : NULL;
}

/* Brief rows */

static json_t *text_or_null(const char *text)
{
    return text ? json_string(text) : json_null();
}

/* A caption is the same for everyone. */
static const Heading *heading_of(Recommender *recommender, const char *id, fire_error **err)
{
    Heading *heading = g_hash_table_lookup(recommender->headings, id);
    if (heading)
        return heading;
    g_auto(Entity) item = {0};
    const char *caption = NULL;
    if (!query_context_find(recommender->context, OWNER_ITEM, id, &item, err) ||
        !query_context_caption(recommender->context, &item, &caption, err))
        return NULL;
    heading = g_new(Heading, 1);
    *heading = (Heading){json_string(id), text_or_null(item.name), text_or_null(caption)};
    g_hash_table_insert(recommender->headings, g_strdup(id), heading);
    return heading;
}

static json_t *brief_rows(Recommender *recommender, const char *user, const GPtrArray *ids,
                          size_t offset, fire_error **err)
{
    g_autoptr(json_t) rows = json_array();
    g_autoptr(json_t) who = text_or_null(user);
    for (size_t at = offset; at < ids->len; at++) {
        const Heading *heading = heading_of(recommender, ids->pdata[at], err);
        if (!heading)
            return NULL;
        json_t *row = json_object();
        json_object_set_nocheck(row, "user", who);
        json_object_set_nocheck(row, "item", heading->item);
        json_object_set_nocheck(row, "item_name", heading->item_name);
        json_object_set_new_nocheck(row, "rank", json_integer((json_int_t)at + 1));
        json_object_set_nocheck(row, "caption", heading->caption);
        json_array_append_new(rows, row);
    }
    return g_steal_pointer(&rows);
}

/* Explained rows */

static GPtrArray *explained_rows(QueryContext *context, const Entity *user, const GPtrArray *ids,
                                 size_t offset, fire_error **err)
{
    g_autoptr(GPtrArray) page = explanations_new();
    for (size_t at = offset; at < ids->len; at++) {
        g_auto(Entity) item = {0};
        Explanation *explanation =
            query_context_find(context, OWNER_ITEM, ids->pdata[at], &item, err)
                ? query_context_explain(context, user, &item, err)
                : NULL;
        if (!explanation)
            return NULL;
        explanation->rank = at + 1;
        g_ptr_array_add(page, explanation);
    }
    return query_context_finish(context, page, err) ? g_steal_pointer(&page) : NULL;
}

Answer recommender_list(Recommender *recommender, const char *user, const char *const *items,
                        fire_error **err)
{
    QueryContext *context = recommender->context;
    g_auto(Entity) who = {0};
    g_autoptr(GPtrArray) ids = query_context_find_person(context, user, &who, err)
                                   ? list_order(context, &who, items, &recommender->filter, err)
                                   : NULL;
    if (!ids)
        return (Answer){0};
    size_t offset = (size_t)options_integer(context->options, OPT_OFFSET);
    if (options_switch(context->options, OPT_BRIEF))
        return (Answer){brief_rows(recommender, who.id ? user : NULL, ids, offset, err)};

    GPtrArray *rows = explained_rows(context, &who, ids, offset, err);
    for (size_t at = 0; rows && at < rows->len; at++)
        explanation_name_user(rows->pdata[at], user);
    return (Answer){.explanations = rows};
}
