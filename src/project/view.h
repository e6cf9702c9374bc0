/* One request's look at a project: one generation and one state of its reviews, whatever is added,
 * erased or refitted meanwhile. It belongs to one thread. */
#pragma once

#include "data/catalog.h"
#include "data/events.h"
#include "explain/explain.h"
#include "project/items.h"
#include "project/project.h"
#include "rank/ranker.h"
#include "store/history.h"

typedef struct View View;

/** Sees all that any process has committed so far. Free it soon: an erasure waits for it. */
View *view_open(fire_project *project, fire_error **err);
void view_free(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)

const Explainer *view_explainer(const View *view);

/** As grammar_caption, which depends on the item alone, so it is cached. It lasts as long as the
 * view. */
bool view_caption(View *view, const PairQuery *query, const char **caption, fire_error **err);

/** Sets *profile, for g_free; to NULL, with no failure, if the id is unknown. Unless `name` is
 *  NULL, does the same for an item's name. */
bool view_profile(View *view, Owner owner, const char *id, Profile **profile, char **name,
                  fire_error **err);

/** The items that a user has reviewed, for g_strfreev. */
GStrv view_items_of(View *view, const char *user, fire_error **err);

/** As store_each_choice. */
bool view_each_choice(View *view, const char *user, ChoiceVisitor *visit, void *context,
                      fire_error **err);

/** As store_count_both. */
bool view_count_both(View *view, const char *rarer, const char *other, EventKind least,
                     int64_t most, int64_t *people, fire_error **err);

/** It may be empty. It lasts as long as the view, and is read again only when it changes. */
const Catalog *view_catalog(View *view, fire_error **err);

/** What the ranker reads of an item. It lasts as long as the view. */
const ItemText *view_item_text(View *view, const char *item, fire_error **err);

/** As item_index_search. */
GStrv view_search_items(View *view, const char *text, size_t most, fire_error **err);

/** Every item. It lasts as long as the view, and is read again only where the project changes. */
const ItemList *view_items(View *view, fire_error **err);

/** Whether lists that ask for no order are by the choice score. */
bool view_orders_by_choice(const View *view);

bool view_has_ranker(const View *view);

/** It lasts as long as the view. Fails if the fit made none. */
const Ranker *view_ranker(View *view, fire_error **err);

/** How many erasures the ranker's counts know nothing of. Needs view_ranker. */
int64_t view_erasures_since_fit(const View *view);

/** The project's, which is refused if it is not the fit's. */
Encoder *view_encoder(View *view, fire_error **err);

/** clustering_match, after people's corrections. */
bool view_match(View *view, const char *phrase, uint16_t *aspect, fire_error **err);

/** llm_write_sentences, by the options' --llm and with the project's cache. An erasure must not
 *  wait for an LLM, so this ends the view: it can only be freed afterwards. */
bool view_write_with_llm(View *view, const GPtrArray *explanations, const fire_options *options,
                         fire_error **err);

/** An array of {"user", "reviews"}: a page of the users, in the order of ids, that start so. */
json_t *view_users(View *view, const char *prefix, size_t offset, size_t limit, fire_error **err);

/** As store_all_users. */
GStrv view_all_users(View *view, fire_error **err);

/** The fit's summary (docs/projects.md), with "generation", "reviews", "users" and "items" as they
 *  are now. It reads one row. */
json_t *view_summary(View *view, fire_error **err);
