/* What every question starts from: a view of the project, the wishes, and who is asked about. */
#pragma once

#include "query/assumptions.h"

typedef struct {
    const fire_options *options;
    View *view;
    Assumptions *wishes;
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

PairQuery query_context_question(const QueryContext *context, const Entity *user,
                                 const Entity *item);

/** Under --llm, rewrites the sentences of an array of explanations. */
bool query_context_finish(const QueryContext *context, json_t *explanations, fire_error **err);
