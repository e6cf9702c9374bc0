/* The questions that share a request: how many fit, what is sent, and what the reply settles. */
#pragma once

#include "llm/failure.h"
#include "llm/question_set.h"

typedef struct {
    GPtrArray *questions; /* Of LlmQuestion. A batch's has NULL for any that is no longer asked. */
    char *objection;      /* Why the last answer to its one question was refused, or NULL. */
    Tokens expected;
    unsigned quirks; /* That it was last sent with, or is to be. */
} Pack;

/** With no questions yet. */
Pack *pack_new(void);
void pack_free(Pack *pack);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pack, pack_free)

/** --llm-pack, if the task allows it. */
size_t pack_most(const QuestionSet *set);

/** Takes up to `most` of the open questions, as far as the context has room, and at least one. */
Pack *pack_next(QuestionSet *set, size_t most);

/** The request's body. Sets what the pack is expected to use, and *worst to the most that it can.
 *  Fails if it does not fit the context. */
json_t *pack_request(const QuestionSet *set, Pack *pack, Tokens *worst, fire_error **err);

/** Whether a reply, or its `failure`, shows a better way to put the request. If so the pack gains
 *  those quirks, and any reply is charged for. */
bool pack_adapt(QuestionSet *set, Pack *pack, const HttpFailure *failure, const json_t *completion,
                bool batched);

/** Charges for a reply, and saves its good answers. Sets *objection, for g_free, to what was wrong
 *  with another, or to NULL. Fails only if it cannot save them. */
bool pack_take_reply(QuestionSet *set, const Pack *pack, const json_t *completion, bool batched,
                     char **objection, fire_error **err);
