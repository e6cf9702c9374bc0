/* Makes lists, for one person after another. It holds a view, and belongs to one thread. */
#pragma once

#include "base/options.h"
#include "query/answer.h"

typedef struct Recommender Recommender;

/** Borrows the options, which are those of `fire recommend`. */
Recommender *recommender_open(fire_project *project, const fire_options *options, fire_error **err);
void recommender_free(Recommender *recommender);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recommender, recommender_free)

/** An array of explanations or, under --brief, of their headings: of `items` or, if that is NULL,
 * of those that the user has neither reviewed nor bought. `user` is as it was typed, and may be
 * NULL. Under --llm, the recommender can only be freed afterwards. */
Answer recommender_list(Recommender *recommender, const char *user, const char *const *items,
                        fire_error **err);
