#include "llm/quirks.h"

static bool has_any(const char *text, const char *const *phrases)
{
    for (; *phrases; phrases++)
        if (strstr(text, *phrases))
            return true;
    return false;
}

/* Only OpenAI fills in `param`. A wrong guess from the words costs one request, since a quirk is
 * kept only once it has worked. */
unsigned quirks_in_error(const json_t *error, const char *message)
{
    static const char *const refusals[] = {
        "not support",   "unsupported", "deprecated", "unavailable",  "allowed", "not permitted",
        "only supports", "unknown",     "must be",    "unrecognized", NULL};
    g_autofree char *words = g_ascii_strdown(message, -1);
    const char *refused = has_any(words, refusals) ? words : "";

    unsigned quirks = 0;
    if ((json_text_is(error, "param", "max_tokens") &&
         json_text_is(error, "code", "unsupported_parameter")) ||
        (strstr(refused, "max_tokens") && strstr(refused, "max_completion_tokens")))
        quirks |= QUIRK_COMPLETION_TOKENS;
    if (json_text_is(error, "param", "temperature") || strstr(refused, "temperature"))
        quirks |= QUIRK_NO_TEMPERATURE;
    if (json_text_is(error, "param", "response_format") ||
        has_any(refused, (const char *[]){"response_format", "json_schema", "json_object", NULL}))
        quirks |= QUIRK_NO_SCHEMA;
    return quirks;
}

bool quirks_expect_reasoning(unsigned quirks, const fire_options *options)
{
    const char *effort = options_text(options, OPT_LLM_EFFORT);
    return quirks & (QUIRK_COMPLETION_TOKENS | QUIRK_REASONS) ||
           (effort && !g_str_equal(effort, "none"));
}

unsigned quirks_next(unsigned sent, unsigned wanted, const fire_options *options)
{
    if (wanted & sent & QUIRK_NO_SCHEMA)
        wanted |= QUIRK_NO_FORMAT;
    if (wanted & QUIRK_REASONS && quirks_expect_reasoning(sent, options)) {
        wanted &= ~QUIRK_REASONS;
        wanted |= options_given(options, OPT_LLM_EFFORT) ? 0 : QUIRK_NO_REASONING;
    }
    return sent | wanted;
}

void quirks_apply(unsigned quirks, json_t *request, double most_tokens, double temperature,
                  const fire_options *options)
{
    json_object_set_new(request,
                        quirks & QUIRK_COMPLETION_TOKENS ? "max_completion_tokens" : "max_tokens",
                        json_integer((json_int_t)most_tokens));
    if (!(quirks & QUIRK_NO_TEMPERATURE))
        json_object_set_new(request, "temperature", json_real(temperature));

    const char *effort = options_text(options, OPT_LLM_EFFORT);
    if (effort || quirks & QUIRK_NO_REASONING)
        json_object_set_new(request, "reasoning_effort", json_string(effort ? effort : "none"));

    if (quirks & QUIRK_NO_FORMAT)
        json_object_del(request, "response_format");
    else if (quirks & QUIRK_NO_SCHEMA)
        json_object_set_new(request, "response_format", json_pack("{ss}", "type", "json_object"));
}
