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

static LlmOwner owner_of(const Explanation *explanation)
{
    return (LlmOwner){0, explanation->user, explanation->item};
}

static const char *evidence_of_need(const Reason *reason)
{
    if (!reason->need)
        return NULL;
    return reason->link == LINK_STATED   ? "you asked for it"
           : reason->link == LINK_STRONG ? "it matters to you"
                                         : "you have mentioned it";
}

/* The user's own quotes stay at home: the sentence has no use for them. */
static json_t *linked_question(const Explanation *explanation, const Reasons *grounds)
{
    json_t *reasons = json_array();
    for (size_t r = 0; r < grounds->count; r++) {
        const Reason *reason = &grounds->rows[r];
        json_array_append_new(reasons,
                              json_pack("{ss ss* ss* ss* ss* si si ss*}", "aspect", reason->name,
                                        "reviewers", verdict_name(reason->item.tone), "feature",
                                        reason->item.feature, "need", reason->need, "evidence",
                                        evidence_of_need(reason), "praise",
                                        (int)reason->item.praise, "complaints",
                                        (int)reason->item.complaints, "quote", reason->item.quote));
    }
    const char *prediction = (const char *[]){"will not like it", "mixed",
                                              "will like it"}[explanation->prediction.sentiment];
    return json_pack("{ss ss so}", "reader", faithful_is_personal(explanation) ? "you" : "anyone",
                     "prediction", prediction, "reasons", reasons);
}

static json_t *paper_question(const Explanation *explanation, const Reasons *grounds,
                              const Aspects *aspects)
{
    json_t *needs = json_array(), *features = json_array();
    for (size_t r = 0; r < grounds->count; r++) {
        const Reason *reason = &grounds->rows[r];
        const Aspect *aspect = &aspects->rows[reason->aspect];
        json_array_append_new(aspect->side == SIDE_NEED ? needs : features,
                              json_string(reason->name));
    }
    return json_pack("{ss so so}", "sentiment", sentiment_name(explanation->prediction.sentiment),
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

/* Where there is an answer, makes it the text. */
static bool take_text(const LlmQuestions *questions, size_t number, Explanation *explanation)
{
    g_autoptr(json_t) answer = llm_answer(questions, number);
    g_autofree char *text = text_of(answer);
    if (text)
        explanation->text = keep_text(explanation->strings, text);
    return text != NULL;
}

/* With no grounds a model could only invent, and a supposition is not what reviewers say. Where
 * all grounds speak against the prediction, its cause is the ratings, which the grammar tells. */
static bool is_for_a_model(const Explanation *explanation, const Reasons *grounds, bool paper)
{
    int side = (int)explanation->prediction.sentiment - NEUTRAL;
    size_t useful = 0;
    for (size_t r = 0; r < grounds->count; r++)
        useful += paper || side * grounds->rows[r].item.tone >= 0;
    return useful > 0 && !explanation->what_if.count;
}

static bool write_english(Llm *llm, const GPtrArray *explanations, const Aspects *aspects,
                          Encoder *encoder, fire_error **err)
{
    bool paper = aspects->count > 0 && aspects->rows[0].side != SIDE_TOPIC;
    g_autoptr(GPtrArray) asked = g_ptr_array_new();
    g_autoptr(LlmQuestions) questions = llm_questions_new();
    for (size_t e = 0; e < explanations->len; e++) {
        Explanation *explanation = explanations->pdata[e];
        Reasons grounds = faithful_grounds(explanation);
        if (!is_for_a_model(explanation, &grounds, paper))
            continue;
        g_ptr_array_add(asked, explanation);
        llm_questions_add(questions,
                          paper ? paper_question(explanation, &grounds, aspects)
                                : linked_question(explanation, &grounds),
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
    for (size_t q = 0; q < asked->len; q++)
        if (take_text(questions, q, asked->pdata[q]))
            ((Explanation *)asked->pdata[q])->writer = "llm";
    return ok;
}

/* The check reads English, so the sentence is written and checked first, and translated after. */
static bool translate(Llm *llm, const GPtrArray *explanations, const char *language,
                      fire_error **err)
{
    g_autoptr(LlmQuestions) questions = llm_questions_new();
    for (size_t e = 0; e < explanations->len; e++) {
        Explanation *explanation = explanations->pdata[e];
        llm_questions_add(questions, json_pack("{ss}", "sentence", explanation->text),
                          owner_of(explanation), 0);
    }

    LlmTask task = {"translation", "LLM translating", SENTENCE_TOKENS, .answer_growth = 1,
                    .check = check_text};
    if (!llm_ask(llm, &task, questions, err))
        return false;
    for (size_t e = 0; e < explanations->len; e++) {
        Explanation *explanation = explanations->pdata[e];
        if (take_text(questions, e, explanation))
            explanation->language = keep_text(explanation->strings, language);
    }
    return true;
}

bool llm_write_sentences(Llm *llm, const GPtrArray *explanations, const Aspects *aspects,
                         Encoder *encoder, fire_error **err)
{
    const char *language = options_text(llm_options(llm), OPT_LANGUAGE);
    return write_english(llm, explanations, aspects, encoder, err) &&
           (g_ascii_strcasecmp(language, "English") == 0 ||
            translate(llm, explanations, language, err));
}
