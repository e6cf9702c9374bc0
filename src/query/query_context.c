#include "query/query_context.h"

#include "base/limits.h"
#include "data/ids.h"

static const char *const owner_words[] = {[OWNER_USER] = "user", [OWNER_ITEM] = "item"};

QueryContext *query_context_open(fire_project *project, const fire_options *options,
                                 fire_error **err)
{
    g_autoptr(QueryContext) context = g_new(QueryContext, 1);
    *context = (QueryContext){options, view_open(project, err)};
    if (context->view)
        context->wishes = assumptions_read(context->view, options, err);
    return context->wishes ? g_steal_pointer(&context) : NULL;
}

void query_context_free(QueryContext *context)
{
    if (!context)
        return;
    assumptions_free(context->wishes);
    view_free(context->view);
    g_free(context);
}

void entity_clear(Entity *entity)
{
    g_free(entity->id);
    g_free(entity->name);
    g_free(entity->profile);
}

static bool check_id(Owner owner, const char *typed, fire_error **err)
{
    if (typed && strlen(typed) > MAX_ID_BYTES)
        return fail(err, FIRE_BAD_INPUT, "the %s's id has %zu bytes, expected at most %d",
                    owner_words[owner], strlen(typed), MAX_ID_BYTES);
    if (typed && !g_utf8_validate(typed, -1, NULL))
        return fail(err, FIRE_BAD_INPUT, "the %s's id is not UTF-8", owner_words[owner]);
    return owner == OWNER_USER || (typed && *typed) ||
           fail(err, FIRE_BAD_INPUT, "the item's id is empty");
}

bool query_context_find(QueryContext *context, Owner owner, const char *typed, Entity *entity,
                        fire_error **err)
{
    if (!check_id(owner, typed, err))
        return false;
    entity->id = owner == OWNER_USER ? user_id_of(typed) : item_id_of(typed);
    return !entity->id || view_profile(context->view, owner, entity->id, &entity->profile,
                                       owner == OWNER_ITEM ? &entity->name : NULL, err);
}

bool query_context_need(QueryContext *context, Owner owner, const char *typed, Entity *entity,
                        fire_error **err)
{
    return query_context_find(context, owner, typed, entity, err) &&
           (entity->profile || fail(err, FIRE_NOT_FOUND, "the project has no %s \"%s\"",
                                    owner_words[owner], typed ? typed : ""));
}

PairQuery query_context_question(const QueryContext *context, const Entity *user,
                                 const Entity *item)
{
    return (PairQuery){user->id, item->id, item->name,
                       assumptions_pair(context->wishes, user->profile, item->profile),
                       context->wishes->needs};
}

bool query_context_finish(const QueryContext *context, json_t *explanations, fire_error **err)
{
    return !options_given(context->options, OPT_LLM) ||
           view_write_with_llm(context->view, explanations, context->options, err);
}
