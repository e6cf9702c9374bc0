/* What every question starts from: a view of the project, the assumptions, and who is asked about.
 */
#pragma once

#include "explain/explanation.h"
#include "query/choice_query.h"

typedef struct {
    const fire_options *options;
    View *view;
    Assumptions *assumptions;
    ChoiceQuery *choice; /* NULL unless answers are by the choice score. */
    bool compares;       /* It heeds --versus. */
} QueryContext;

/** Borrows its arguments. */
QueryContext *query_context_open(fire_project *project, const fire_options *options,
                                 fire_error **err);
void query_context_free(QueryContext *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(QueryContext, query_context_free)

/** From now on, answers have a choice score if lists are ordered by it. */
bool query_context_follow_order(QueryContext *context, fire_error **err);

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

/** query_context_find for the user that the next answers are for, and who must outlive them. */
bool query_context_find_person(QueryContext *context, const char *typed, Entity *user,
                               fire_error **err);

/** Sets *caption, which lasts as long as the view; to NULL if there is nothing good and sure to say
 * of the item. */
bool query_context_caption(QueryContext *context, const Entity *item, const char **caption,
                           fire_error **err);

/** Explains a pair, with --versus and the grammar's sentence. */
Explanation *query_context_explain(QueryContext *context, const Entity *user, const Entity *item,
                                   fire_error **err);

/** Has --llm rewrite their sentences. The context can only be freed afterwards. */
bool query_context_finish(const QueryContext *context, const GPtrArray *explanations,
                          fire_error **err);

/** Callers know an e-mail address, and not the hash that stands for it in the project. */
void explanation_name_user(Explanation *explanation, const char *typed);
