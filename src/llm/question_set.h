/* One call of llm_ask: its questions, and what has become of each. */
#pragma once

#include "llm/cache_json.h"
#include "llm/client.h"
#include "llm/prompt.h"

typedef struct {
    char *input, *answer; /* JSON. As text, a million take a tenth of the memory. */
    LlmOwner owner;
    int group;
    char key[KEY_SIZE];
    size_t original; /* The first question with the same input, which is asked for them all. */
} LlmQuestion;

struct LlmQuestions {
    GArray *rows;
};

typedef struct {
    Llm *llm;
    const LlmTask *task;
    Prompt *prompt;
    LlmQuestion *questions;
    GQueue open; /* Of LlmQuestion: neither answered nor in a request. */

    size_t distinct, cached, answered, failed;
    char *last_cause; /* Of a failure. */
} QuestionSet;

/** Answers what it can from the cache, and lists the rest as open. */
QuestionSet *question_set_new(Llm *llm, const LlmTask *task, LlmQuestions *questions,
                              fire_error **err);
void question_set_free(QuestionSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(QuestionSet, question_set_free)

/** Gives `question` its answer if that passes the schema and the task's check. It is not saved. */
bool question_set_accept(QuestionSet *set, LlmQuestion *question, const json_t *answer,
                         fire_error **err);

void question_set_give_up(QuestionSet *set, const char *cause);

size_t question_set_left(const QuestionSet *set);

/** Fails if, in bulk, at least `enough` questions have failed, and they are the most. */
bool question_set_check_failures(const QuestionSet *set, size_t enough, fire_error **err);
