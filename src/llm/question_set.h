/* One call of llm_ask: its questions, and what has become of each. */
#pragma once

#include "llm/endpoint.h"
#include "llm/llm.h"
#include "llm/prompt.h"

enum { KEY_SIZE = 33 };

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

struct Llm {
    fire_options *options;
    LlmCache cache; /* Its functions are NULL if there is none. */
    Endpoint *endpoint;
    Ledger ledger;
    unsigned quirks; /* Learned from the server's errors. */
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

/** A key of the cache, from two texts. */
void question_set_key(const char *kind, const char *text, char key[KEY_SIZE]);

/** Sets *value, which you free, to NULL if the cache has no JSON under `key`. */
bool question_set_load(const QuestionSet *set, const char *key, json_t **value, fire_error **err);
bool question_set_save(const QuestionSet *set, const LlmEntry *entries, size_t count,
                       fire_error **err);

/** Gives `question` its answer if that passes the schema and the task's check. It is not saved. */
bool question_set_accept(QuestionSet *set, LlmQuestion *question, const json_t *answer,
                         fire_error **err);

void question_set_give_up(QuestionSet *set, const char *cause);

size_t question_set_left(const QuestionSet *set);

/** Fails if, in bulk, at least `enough` questions have failed, and they are the most. */
bool question_set_check_failures(const QuestionSet *set, size_t enough, fire_error **err);
