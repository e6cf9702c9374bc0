/* What every question starts from: a view of the project, the assumptions, and who is asked about.
 */
#pragma once

#include "explain/explanation.h"
#include "query/assumptions.h"

typedef struct {
    const fire_options *options;
    View *view;
    Assumptions *assumptions;
    bool compares; /* It heeds --versus. */
} QueryContext;

/** Borrows its arguments. */
QueryContext *query_context_open(fire_project *project, const fire_options *options,
                                 fire_error **err);
void query_context_free(QueryContext *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(QueryContext, query_context_free)

/** A user or an item. Each part may be NULL. */
typedef struct {
    char *id, *name;
    Profile *profile;
} Entity;

void entity_clear(Entity *entity);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Entity, entity_clear)

/** Looks up an id as somebody typed it. It is no failure to find no profile, or to be given NULL
 *  for a user. */
bool query_context_find(QueryContext *context, Owner owner, const char *typed, Entity *entity,
                        fire_error **err);

/** The same, but FIRE_NOT_FOUND without a profile. */
bool query_context_need(QueryContext *context, Owner owner, const char *typed, Entity *entity,
                        fire_error **err);

/** Explains a pair, with --versus and the grammar's sentence. */
Explanation *query_context_explain(QueryContext *context, const Entity *user, const Entity *item,
                                   fire_error **err);

/** The explanations as a JSON array, after --llm has rewritten their sentences. The context can
 * only be freed afterwards. */
json_t *query_context_finish(const QueryContext *context, const GPtrArray *explanations,
                             fire_error **err);

/** Callers know an e-mail address, and not the hash that stands for it in the project. */
void answer_name_user(json_t *answer, const char *typed);
