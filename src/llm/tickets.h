/* Each question in a batch has a ticket in the cache: {"file", "request", "place", "of", "quirks"}.
 * So a later command need not ask the same questions in the same order, and erasing a review takes
 * its ticket. Once the question has had a useless reply, the ticket is {"spent": true}, and it is
 * never batched again, for that could go on for ever. */
#pragma once

#include "llm/question_set.h"

/** Tickets to be saved together. */
GArray *tickets_new(void);

/** Takes over `ticket`. */
void tickets_add(GArray *tickets, const LlmQuestion *question, json_t *ticket);

bool tickets_save(const GArray *tickets, const LlmCache *cache, fire_error **err);

/** Sets *ticket, which you free, to NULL if the question has none. */
bool ticket_load(const LlmCache *cache, const LlmQuestion *question, json_t **ticket,
                 fire_error **err);
