/* Reads a chat completion. None of it is trusted. */
#pragma once

#include "llm/ledger.h"

/** The JSON that the model wrote, unless it refused, was cut off or wrote something else. */
json_t *reply_content(const json_t *completion, fire_error **err);

/** Whether the reply was cut off because the model spent its tokens on thinking. */
bool reply_is_cut_by_reasoning(const json_t *completion);

/** The tokens billed, thoughts included, with `guess` for any count that is missing or absurd. */
Tokens reply_tokens(const json_t *completion, Tokens guess);

/** The answer numbered `number` in a packed reply, without the number; NULL unless there is
 *  exactly one. */
json_t *reply_numbered(const json_t *content, size_t number);
