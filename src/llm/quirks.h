/* Ways in which a model wants a request put. No table of models could stay true, so they are
 * learned from the server's refusals, and kept in the project for each model and server. */
#pragma once

#include "base/options.h"

/** Projects keep these bits, so they never change. */
typedef enum {
    QUIRK_COMPLETION_TOKENS = 1 << 0, /* max_completion_tokens, in place of max_tokens. */
    QUIRK_NO_TEMPERATURE = 1 << 1,
    QUIRK_NO_SCHEMA = 1 << 2,    /* Any JSON object, as the format. */
    QUIRK_NO_FORMAT = 1 << 3,    /* No response_format at all. */
    QUIRK_REASONS = 1 << 4,      /* Its thoughts count against the reply's limit. */
    QUIRK_NO_REASONING = 1 << 5, /* It thinks past any limit, so it is told not to. */
} Quirk;

/** The quirks that an error calls for, from its `param` or else the words of its `message`. */
unsigned quirks_in_error(const json_t *error, const char *message);

/** What to try next for a request that was `sent` with those, and whose reply called for `wanted`.
 *  Gives `sent` itself if there is nothing left to try. */
unsigned quirks_next(unsigned sent, unsigned wanted, const fire_options *options);

/** Whether a reply's limit must leave room for thought. */
bool quirks_expect_reasoning(unsigned quirks, const fire_options *options);

/** Adds the limit, the temperature and the effort to a request, and adapts its format. */
void quirks_apply(unsigned quirks, json_t *request, double most_tokens, double temperature,
                  const fire_options *options);
