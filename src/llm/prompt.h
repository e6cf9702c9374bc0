/* A task's instructions, examples and schema, and the chat that they make with some questions. */
#pragma once

#include "base/options.h"

typedef struct {
    char *name;
    char *instructions;
    json_t *questions, *answers; /* The examples. */
    json_t *schema;              /* Of one answer. */
} Prompt;

/** NAME.txt comes from --prompts if it is there. The schema is always ours, as code relies on it.
 */
Prompt *prompt_load(const char *name, const fire_options *options, fire_error **err);
void prompt_free(Prompt *prompt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prompt, prompt_free)

/** A hash, for g_free, of all that the prompt says, and of `model`. */
char *prompt_fingerprint(const Prompt *prompt, const char *model);

/** A request's "messages" and "response_format", for an array of questions. If `packed`, they and
 *  their answers are numbered from 1; if not, there is one. `objection` may be NULL, or say what
 *  was wrong with the last answer. */
json_t *prompt_chat(const Prompt *prompt, const json_t *questions, bool packed,
                    const char *objection);

/** A small model may repeat the words that lead in an objection, which would pass for a sentence.
 */
bool prompt_objection_is_echoed(const char *answer);
