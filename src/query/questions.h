/* What an open project can be asked. The answers are the JSON of docs/explanations.md, and the
 * options are those of questions.def. Safe from many threads. */
#pragma once

#include "base/options.h"

/** `user` may be NULL. FIRE_NOT_FOUND if the project knows neither. Takes --needs, --what-if,
 *  --versus and --llm. */
json_t *ask_explain(fire_project *project, const char *user, const char *item,
                    const fire_options *options, fire_error **err);

typedef struct {
    const char *user, *item;
} Ids;

/** The same for many pairs, as an array. Where neither is known it has {"user", "item", "error"}.
 */
json_t *ask_explain_all(fire_project *project, const Ids *pairs, size_t count,
                        const fire_options *options, fire_error **err);

/** An array of explanations, best first: of `items` (a list that ends in NULL) or, if that is NULL,
 *  of the items that the user has not reviewed. Takes --count, --offset, --exclude and --needs. */
json_t *ask_recommend(fire_project *project, const char *user, const char *const *items,
                      const fire_options *options, fire_error **err);

/** An array of the aspects. */
json_t *ask_aspects(fire_project *project, fire_error **err);

/* Arrays of the aspects in one profile. FIRE_NOT_FOUND for an unknown id. */
json_t *ask_user(fire_project *project, const char *user, fire_error **err);
json_t *ask_item(fire_project *project, const char *item, fire_error **err);
