#include "aspects/llm_namer.h"

#include "llm/plain_text.h"

enum { TYPICAL_PHRASES = 5 };

static json_t *question_about(const Aspect *aspect)
{
    static const char *const groups[] = {
        [SIDE_TOPIC] = "topics", [SIDE_NEED] = "needs", [SIDE_FEATURE] = "features"};
    json_t *phrases = json_array();
    for (size_t p = 0; p < TYPICAL_PHRASES && aspect->phrases && aspect->phrases[p]; p++)
        json_array_append_new(phrases, json_string(aspect->phrases[p]));
    return json_pack("{ss so}", "group of", groups[aspect->side], "phrases", phrases);
}

static bool check_name(void *context G_GNUC_UNUSED, size_t number G_GNUC_UNUSED,
                       const json_t *answer, fire_error **err)
{
    g_autofree char *name = plain_phrase(json_text_at(answer, "name"));
    return name || fail(err, FIRE_BACKEND, "the name is not a few plain words");
}

static bool is_taken(const Aspects *aspects, const char *name)
{
    for (size_t a = 0; a < aspects->count; a++)
        if (g_ascii_strcasecmp(aspects->rows[a].name, name) == 0)
            return true;
    return false;
}

bool llm_name_aspects(Llm *llm, Aspects *aspects, fire_error **err)
{
    g_autoptr(LlmQuestions) questions = llm_questions_new();
    for (size_t a = 0; a < aspects->count; a++)
        llm_questions_add(questions, question_about(&aspects->rows[a]), (LlmOwner){0}, 0);

    LlmTask task = {"naming", "LLM naming aspects", .answer_tokens = 16, .check = check_name};
    if (!llm_ask(llm, &task, questions, err))
        return false;

    for (size_t a = 0; a < aspects->count; a++) {
        g_autoptr(json_t) answer = llm_answer(questions, a);
        g_autofree char *name = answer ? plain_phrase(json_text_at(answer, "name")) : NULL;
        if (name && !is_taken(aspects, name))
            g_set_str(&aspects->rows[a].name, name);
    }
    return true;
}
