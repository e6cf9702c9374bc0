#include "llm/reply.h"

#include <math.h>

static const double MOST_TOKENS = 1e9;

static const json_t *choice_of(const json_t *completion)
{
    return json_array_get(json_object_get(completion, "choices"), 0);
}

/* A server with no parser for a model's thoughts leaves them in front of its answer. Some templates
 * hold the opening tag themselves. */
static const char *after_thoughts(const char *text)
{
    text += strspn(text, " \t\r\n");
    if (*text == '{' || *text == '`')
        return text;
    static const char *const closings[] = {"</think>", "</thought>", "</thinking>"};
    for (size_t c = 0; c < G_N_ELEMENTS(closings); c++)
        if (strstr(text, closings[c]))
            return strstr(text, closings[c]) + strlen(closings[c]);
    return g_str_has_prefix(text, "<th") ? "" : text;
}

/* What the model says aloud, for g_free. The content is a string, or a list of typed parts. */
static char *answer_text(const json_t *choice)
{
    const json_t *content = json_object_get(json_object_get(choice, "message"), "content");
    g_autoptr(GString) text = g_string_new(json_string_value(content));
    size_t p;
    const json_t *part;
    json_array_foreach (content, p, part)
        if (json_text_is(part, "type", "text") && json_text_at(part, "text"))
            g_string_append(text, json_text_at(part, "text"));
    return g_strstrip(g_strdup(after_thoughts(text->str)));
}

/* A model that is not held to the schema puts a Markdown fence or a few words around its object. */
static json_t *object_in(const char *text)
{
    const char *start = strchr(text, '{'), *end = strrchr(text, '}');
    if (!start || !end || end < start)
        return NULL;
    return json_loadb(start, (size_t)(end + 1 - start), JSON_REJECT_DUPLICATES, NULL);
}

static bool is_cut_off(const json_t *choice)
{
    static const char *const reasons[] = {"length", "model_length", "max_tokens", NULL};
    const char *reason = json_text_at(choice, "finish_reason");
    return reason && g_strv_contains(reasons, reason);
}

/* Servers show thoughts in many ways, or hide them. All bill for far more than the answer holds. */
bool reply_is_cut_by_reasoning(const json_t *completion)
{
    if (!is_cut_off(choice_of(completion)))
        return false;
    g_autofree char *text = answer_text(choice_of(completion));
    return !*text ||
           reply_tokens(completion, (Tokens){0}).output > 2 * tokens_in(text, strlen(text));
}

json_t *reply_content(const json_t *completion, fire_error **err)
{
    const json_t *choice = choice_of(completion);
    const char *refusal = json_text_at(json_object_get(choice, "message"), "refusal");
    g_autofree char *text = answer_text(choice);

    if (!choice)
        return fail_null(err, FIRE_BACKEND, "the reply is no chat completion");
    if (reply_is_cut_by_reasoning(completion))
        return fail_null(err, FIRE_BACKEND,
                         "the reply was cut off while the model was thinking; lower --llm-effort, "
                         "or raise --llm-context");
    if (is_cut_off(choice))
        return fail_null(err, FIRE_BACKEND, "the reply ran too long, and was cut off");
    if (json_text_is(choice, "finish_reason", "content_filter"))
        return fail_null(err, FIRE_BACKEND, "the server's content filter stopped the reply");
    if (refusal && *refusal)
        return fail_null(err, FIRE_BACKEND, "the model refused to answer");
    if (!*text)
        return fail_null(err, FIRE_BACKEND, "the reply is empty");

    json_t *content = object_in(text);
    return content ? content : fail_null(err, FIRE_BACKEND, "the reply is not JSON");
}

static double count_or(const json_t *usage, const char *key, double guess)
{
    double count = json_number_at(usage, key);
    return count > 0 && count < MOST_TOKENS ? count : guess;
}

Tokens reply_tokens(const json_t *completion, Tokens guess)
{
    const json_t *usage = json_object_get(completion, "usage");
    double input = count_or(usage, "prompt_tokens", 0);
    /* Gemini shows its thoughts only in the total. */
    double rest = input > 0 ? count_or(usage, "total_tokens", 0) - input : 0;
    double output = fmax(count_or(usage, "completion_tokens", 0), rest);
    return (Tokens){input > 0 ? input : guess.input, output > 0 ? output : guess.output};
}

json_t *reply_numbered(const json_t *content, size_t number)
{
    const json_t *answers = json_object_get(content, "answers");
    json_t *found = NULL;
    for (size_t a = 0; a < json_array_size(answers); a++) {
        json_t *answer = json_array_get(answers, a);
        if (json_number_at(answer, "number") != (double)number)
            continue;
        if (found)
            return NULL;
        found = answer;
    }
    json_t *copy = json_copy(found);
    json_object_del(copy, "number");
    return copy;
}
