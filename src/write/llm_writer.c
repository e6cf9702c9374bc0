#include "write/llm_writer.h"

#include "llm/plain_text.h"
#include "write/faithful.h"
#include "write/item_name.h"

enum { SENTENCE_TOKENS = 50 };

/* Enough for the variety that the paper reports, and little enough to stay with the facts. */
static const double TEMPERATURE = 0.4;

typedef struct {
    Explanation *explanation;
    Grounds grounds;
} Asked;

typedef struct {
    AspectMatcher *matcher; /* NULL under the paper's method. */
    GArray *asked;          /* An Asked for each question. */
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

static const char *verdict_on(const Reason *reason)
{
    if (reason->relative)
        return reason->item.tone == PRAISE ? "rate it better than elsewhere"
                                           : "rate it less well than elsewhere";
    return reason->item.tone ? verdict_name(reason->item.tone) : "mention";
}

static json_t *link_to_json(const ChoiceTerm *term)
{
    if (!term)
        return NULL;
    return json_pack("{ss ss ss*}", "item", PAST_ITEM, "how",
                     term->kind == TERM_TOGETHER ? "people choose both" : "it is described alike",
                     "reader", past_action_words(term->action));
}

/* The user's own quotes stay at home: the sentence has no use for them. */
static json_t *linked_question(const Grounds *grounds)
{
    json_t *reasons = json_array();
    for (size_t r = 0; r < grounds->reasons.count; r++) {
        const Reason *reason = &grounds->reasons.rows[r];
        json_array_append_new(reasons,
                              json_pack("{ss ss ss ss* ss* ss*}", "aspect", reason->name,
                                        "reviewers", verdict_on(reason), "feature",
                                        reason->item.feature, "need", reason->need, "evidence",
                                        evidence_of_need(reason), "quote", reason->item.quote));
    }
    const char *prediction =
        (const char *[]){"will not like it", "mixed", "will like it"}[grounds->sentiment];
    const char *demand = !grounds->demand                        ? NULL
                         : grounds->demand->kind == TERM_POPULAR ? "popular"
                                                                 : "much chosen lately";
    return json_pack("{ss ss ss* ss* so* ss* so ss*}", "reader",
                     grounds->personal ? "you" : "anyone", "prediction", prediction, "kind",
                     grounds->kind, "town", grounds->town, "link", link_to_json(grounds->link),
                     "demand", demand, "reasons", reasons, "excerpt", grounds->excerpt);
}

static json_t *paper_question(const Explanation *explanation, const Aspects *aspects)
{
    json_t *needs = json_array(), *features = json_array();
    for (size_t r = 0; r < explanation->reasons.count; r++) {
        const Reason *reason = &explanation->reasons.rows[r];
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

/* Puts the past item's name in its place. */
static char *with_past_item(const char *text, const ChoiceTerm *link)
{
    GString *named = g_string_new(text);
    if (link) {
        const char *name = printable_name(link->item, link->item_name);
        g_string_replace(named, PAST_ITEM, name ? name : "another item", 0);
        named->str[0] = name ? named->str[0] : g_ascii_toupper(named->str[0]);
    }
    return g_string_free(named, FALSE);
}

static bool check_text(void *context, size_t number, const json_t *answer, fire_error **err)
{
    Writing *writing = context;
    g_autofree char *text = text_of(answer);
    if (!text)
        return fail(err, FIRE_BACKEND, "it is not a sentence in plain text");
    if (!writing || !writing->matcher)
        return true;

    const Grounds *grounds = &g_array_index(writing->asked, Asked, number).grounds;
    g_autofree char *objection = NULL, *named = with_past_item(text, grounds->link);
    if (count_words(named) > MOST_SENTENCE_WORDS)
        return fail(err, FIRE_BACKEND, "it is too long");
    if (writing->error ||
        !faithful_check(writing->matcher, grounds, text, &objection, &writing->error))
        return fail(err, FIRE_BACKEND, "it could not be checked");
    return !objection || fail(err, FIRE_BACKEND, "%s", objection);
}

/* Where there is an answer, makes it the text. */
static bool take_text(const LlmQuestions *questions, size_t number, const ChoiceTerm *link,
                      Explanation *explanation)
{
    g_autoptr(json_t) answer = llm_answer(questions, number);
    g_autofree char *text = text_of(answer), *named = text ? with_past_item(text, link) : NULL;
    if (named)
        explanation->text = keep_text(explanation->strings, named);
    return named != NULL;
}

/* With no grounds a model could only invent. Where all of them speak against the prediction, its
 * cause is the ratings, which the grammar tells. */
static bool supports_prediction(const Grounds *grounds)
{
    int side = (int)grounds->sentiment - NEUTRAL;
    bool supports = false;
    for (size_t r = 0; r < grounds->reasons.count; r++)
        supports |= side * grounds->reasons.rows[r].item.tone >= 0;
    return supports;
}

/* A supposition is not what reviewers say, and a change is dates and figures. */
static void add_question(LlmQuestions *questions, GArray *asked, Explanation *explanation,
                         const Aspects *aspects)
{
    bool paper = !explanation->method->has_tones;
    SentencePlan plan = plan_sentence(explanation);
    Asked one = {explanation, paper ? (Grounds){0} : grounds_of_plan(&plan)};
    if (explanation->what_if.count || explanation->change.time ||
        !(paper ? explanation->reasons.count > 0 : supports_prediction(&one.grounds)))
        return;
    g_array_append_val(asked, one);
    llm_questions_add(questions,
                      paper ? paper_question(explanation, aspects) : linked_question(&one.grounds),
                      owner_of(explanation), 0);
}

static bool write_english(Llm *llm, const GPtrArray *explanations, const Aspects *aspects,
                          Encoder *encoder, fire_error **err)
{
    bool paper = aspects->count > 0 && aspects->rows[0].side != SIDE_TOPIC;
    g_autoptr(GArray) asked = g_array_new(false, false, sizeof(Asked));
    g_autoptr(LlmQuestions) questions = llm_questions_new();
    for (size_t e = 0; e < explanations->len; e++)
        add_question(questions, asked, explanations->pdata[e], aspects);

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
    for (size_t q = 0; q < asked->len; q++) {
        const Asked *one = &g_array_index(asked, Asked, q);
        if (take_text(questions, q, one->grounds.link, one->explanation))
            one->explanation->writer = "llm";
    }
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
        if (take_text(questions, e, NULL, explanation))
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
