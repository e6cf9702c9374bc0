/* Asks a language model many questions of one kind, through the OpenAI chat API. */
#pragma once

#include "base/options.h"
#include "llm/cache.h"

/** A server, a model and a budget. One thread may use it at a time. */
typedef struct Llm Llm;

/** Copies the options, which must name --llm, and `cache`, which may be NULL. Sends nothing. */
Llm *llm_new(const fire_options *options, const LlmCache *cache, fire_error **err);
void llm_free(Llm *llm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Llm, llm_free)

const fire_options *llm_options(const Llm *llm);

/** What has been used so far or, under --dry-run, would be:
 *  {"requests", "input_tokens", "output_tokens", "cost", "input_price", "output_price"}, and counts
 * of the questions:
 *  {"answered", "cached", "failed"}, and of the replies that could not be used: {"rejected"}. */
json_t *llm_usage(const Llm *llm);

/** The same in words, for g_free: "12 requests, 9000 tokens in and 3000 out, $0.0084 at ...". */
char *llm_describe_usage(const Llm *llm);

/** Questions, numbered from 0, and then their answers. */
typedef struct LlmQuestions LlmQuestions;

LlmQuestions *llm_questions_new(void);
void llm_questions_free(LlmQuestions *questions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LlmQuestions, llm_questions_free)

/** Takes over `input`, an object, which is all that the model sees. The owner's strings are
 *  borrowed. Questions share a request only if they are neighbours with the same `group`. */
void llm_questions_add(LlmQuestions *questions, json_t *input, LlmOwner owner, int group);

/** A new reference to an answer that fits the schema and passed the check; NULL if none did. */
json_t *llm_answer(const LlmQuestions *questions, size_t number);

typedef struct {
    /** prompts/NAME.txt has the instructions and examples, and prompts/NAME.schema.json the
     *  form of one answer. */
    const char *name;
    const char *stage; /* For progress: "reading reviews". */

    /** An answer's usual length is `answer_tokens`, and `answer_growth` more for each token of
     *  its question. One that is over three times as long is cut off, and fails. */
    double answer_tokens, answer_growth;
    double temperature;

    /** Refuses an answer with the cause, which the model hears on its one retry. May be NULL. */
    bool (*check)(void *context, size_t number, const json_t *answer, fire_error **err);
    void *context;

    /** With a control, up to --llm-pack questions share a request. It is an input whose answer is
     *  known, asked after them: if that comes back wrong, none of the reply is believed. */
    const char *control;
    bool (*control_holds)(const json_t *answer);

    bool bulk; /* It obeys --llm-batch, and stops early if most questions fail. */
} LlmTask;

/** Answers what it can, from the cache or else from the server, saving each answer as it comes.
 *  Warns of questions that keep failing. Fails with FIRE_CANCELLED at --max-cost and while a batch
 *  is pending. Under --dry-run it only adds to the usage. */
bool llm_ask(Llm *llm, const LlmTask *task, LlmQuestions *questions, fire_error **err);

/** A hash, for g_free, of the model and of the prompt `name`: what an answer depends on. */
char *llm_fingerprint(const Llm *llm, const char *name, fire_error **err);
