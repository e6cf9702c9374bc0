#include "write/llm_writer.h"

#include "llm/plain_text.h"
#include "write/faithful.h"

enum { SENTENCE_TOKENS = 50 };

/* Enough for the variety that the paper reports, and little enough to stay with the facts. */
static const double TEMPERATURE = 0.4;

typedef struct {
    AspectMatcher *matcher; /* NULL under the paper's method. */
    GPtrArray *asked;       /* The explanation of each question. */
    fire_error *error;      /* The encoder's. */
} Writing;

static LlmOwner owner_of(const json_t *explanation)
{
    return (LlmOwner){0, json_text_at(explanation, "user"), json_text_at(explanation, "item")};
}

static const char *evidence_of_need(const json_t *reason)
{
    if (!json_text_at(reason, "need"))
        return NULL;
    return json_text_is(reason, "link", "stated")   ? "you asked for it"
           : json_text_is(reason, "link", "strong") ? "it matters to you"
                                                    : "you have mentioned it";
}

/* The user's own quotes stay at home: the sentence has no use for them. */
static json_t *linked_question(const json_t *explanation, const json_t *grounds)
{
    json_t *reasons = json_array();
    for (size_t r = 0; r < json_array_size(grounds); r++) {
        const json_t *reason = json_array_get(grounds, r), *item = json_object_get(reason, "item");
        json_array_append_new(
            reasons,
            json_pack("{ss ss* ss* ss* ss* sO* sO* ss*}", "aspect", json_text_at(reason, "name"),
                      "reviewers", json_text_at(reason, "tone"), "feature",
                      json_text_at(reason, "feature"), "need", json_text_at(reason, "need"),
                      "evidence", evidence_of_need(reason), "praise",
                      json_object_get(item, "praise"), "complaints",
                      json_object_get(item, "complaints"), "quote", json_text_at(item, "quote")));
    }
    const char *prediction = json_text_is(explanation, "sentiment", "positive") ? "will like it"
                             : json_text_is(explanation, "sentiment", "negative")
                                 ? "will not like it"
                                 : "mixed";
    return json_pack("{ss ss so}", "reader", faithful_is_personal(explanation) ? "you" : "anyone",
                     "prediction", prediction, "reasons", reasons);
}

static json_t *paper_question(const json_t *explanation, const json_t *grounds,
                              const Aspects *aspects)
{
    json_t *needs = json_array(), *features = json_array();
    for (size_t r = 0; r < json_array_size(grounds); r++) {
        const json_t *reason = json_array_get(grounds, r);
        const Aspect *aspect = &aspects->rows[(size_t)json_number_at(reason, "aspect")];
        json_array_append(aspect->side == SIDE_NEED ? needs : features,
                          json_object_get(reason, "name"));
    }
    return json_pack("{ss so so}", "sentiment", json_text_at(explanation, "sentiment"),
                     "user needs", needs, "item features", features);
}

/* An answer of either task has one member, the text. */
static char *text_of(const json_t *answer)
{
    const char *text = json_text_at(answer, "sentence");
    text = text ? text : json_text_at(answer, "translation");
    return text ? plain_sentence(text) : NULL;
}

static bool check_text(void *context, size_t number, const json_t *answer, fire_error **err)
{
    Writing *writing = context;
    g_autofree char *text = text_of(answer);
    if (!text)
        return fail(err, FIRE_BACKEND, "it is not a sentence in plain text");
    if (!writing || !writing->matcher)
        return true;

    g_autofree char *objection = NULL;
    if (writing->error || !faithful_check(writing->matcher, writing->asked->pdata[number], text,
                                          &objection, &writing->error))
        return fail(err, FIRE_BACKEND, "it could not be checked");
    return !objection || fail(err, FIRE_BACKEND, "%s", objection);
}

/* Where there is an answer, makes it the text, and sets `key` to say so. */
static void take_texts(const LlmQuestions *questions, const GPtrArray *asked, const char *key,
                       const char *value)
{
    for (size_t q = 0; q < asked->len; q++) {
        g_autoptr(json_t) answer = llm_answer(questions, q);
        g_autofree char *text = text_of(answer);
        if (!text)
            continue;
        json_object_set_new(asked->pdata[q], "text", json_string(text));
        json_object_set_new(asked->pdata[q], key, json_string(value));
    }
}

/* With no grounds a model could only invent, and a supposition is not what reviewers say. Where
 * all grounds speak against the prediction, its cause is the ratings, which the grammar tells. */
static bool is_for_a_model(const json_t *explanation, const json_t *grounds, bool paper)
{
    const char *against = json_text_is(explanation, "sentiment", "positive")   ? "fault"
                          : json_text_is(explanation, "sentiment", "negative") ? "praise"
                                                                               : "";
    size_t useful = 0;
    for (size_t r = 0; r < json_array_size(grounds); r++)
        useful += paper || !json_text_is(json_array_get(grounds, r), "tone", against);
    return useful > 0 && !json_object_get(explanation, "what_if");
}

static bool write_english(Llm *llm, json_t *explanations, const Aspects *aspects, Encoder *encoder,
                          fire_error **err)
{
    bool paper = aspects->count > 0 && aspects->rows[0].side != SIDE_TOPIC;
    g_autoptr(GPtrArray) asked = g_ptr_array_new();
    g_autoptr(LlmQuestions) questions = llm_questions_new();
    for (size_t e = 0; e < json_array_size(explanations); e++) {
        json_t *explanation = json_array_get(explanations, e);
        g_autoptr(json_t) grounds = faithful_grounds(explanation);
        if (!is_for_a_model(explanation, grounds, paper))
            continue;
        g_ptr_array_add(asked, explanation);
        llm_questions_add(questions,
                          paper ? paper_question(explanation, grounds, aspects)
                                : linked_question(explanation, grounds),
                          owner_of(explanation), 0);
    }

    const char *domain = options_text(llm_options(llm), OPT_DOMAIN);
    g_autoptr(AspectMatcher) matcher = paper ? NULL : aspect_matcher_new(aspects, domain, encoder);
    Writing writing = {matcher, asked};
    LlmTask task = {paper ? "paper-sentence" : "sentence",
                    "LLM writing",
                    SENTENCE_TOKENS,
                    .temperature = TEMPERATURE,
                    .check = check_text,
                    .context = &writing};
    bool ok = llm_ask(llm, &task, questions, err);
    if (writing.error)
        return error_propagate(err, writing.error);
    take_texts(questions, asked, "writer", "llm");
    return ok;
}

/* The check reads English, so the sentence is written and checked first, and translated after. */
static bool translate(Llm *llm, json_t *explanations, const char *language, fire_error **err)
{
    g_autoptr(GPtrArray) asked = g_ptr_array_new();
    g_autoptr(LlmQuestions) questions = llm_questions_new();
    for (size_t e = 0; e < json_array_size(explanations); e++) {
        json_t *explanation = json_array_get(explanations, e);
        g_ptr_array_add(asked, explanation);
        llm_questions_add(questions,
                          json_pack("{ss}", "sentence", json_text_at(explanation, "text")),
                          owner_of(explanation), 0);
    }

    LlmTask task = {"translation", "LLM translating", SENTENCE_TOKENS, .answer_growth = 1,
                    .check = check_text};
    if (!llm_ask(llm, &task, questions, err))
        return false;
    take_texts(questions, asked, "language", language);
    return true;
}

bool llm_write_sentences(Llm *llm, json_t *explanations, const Aspects *aspects, Encoder *encoder,
                         fire_error **err)
{
    const char *language = options_text(llm_options(llm), OPT_LANGUAGE);
    return write_english(llm, explanations, aspects, encoder, err) &&
           (g_ascii_strcasecmp(language, "English") == 0 ||
            translate(llm, explanations, language, err));
}
