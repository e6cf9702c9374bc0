/* The choice score, as one question sees it: the project's ranker, the stated needs, and a person.
 */
#pragma once

#include "query/assumptions.h"
#include "rank/scorer.h"

typedef struct ChoiceQuery ChoiceQuery;

/** Whether lists are by choice: as --order says; else if there is a --history; else as was fitted.
 */
bool order_is_by_choice(const View *view, const fire_options *options);

/** Borrows its arguments, and adds to the assumptions' "needs" those that items' words meet. */
ChoiceQuery *choice_query_new(View *view, Assumptions *assumptions, const fire_options *options,
                              fire_error **err);
void choice_query_free(ChoiceQuery *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChoiceQuery, choice_query_free)

/** Takes the user's reviews and events, and then --history. Either argument may be NULL, and the
 *  profile is borrowed until the next call. */
bool choice_query_set_person(ChoiceQuery *query, const char *user, const Profile *profile,
                             fire_error **err);

const Scorer *choice_query_scorer(const ChoiceQuery *query);

/** For the person. An item that the project lacks scores 0. */
ChoiceScore *choice_query_terms(ChoiceQuery *query, const char *item, fire_error **err);
