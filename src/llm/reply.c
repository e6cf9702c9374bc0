#include "llm/reply.h"

#include <math.h>

/* Asked to wait longer, OpenAI's own client gives up too. */
static const double LONGEST_WAIT = 120;
static const double MOST_TOKENS = 1e9;

/* OpenAI and llama.cpp send an object, Ollama's own routes a string, and vLLM has sent the
 * object's members at the top. */
static const json_t *error_in(const json_t *body)
{
    const json_t *error = json_object_get(body, "error");
    return error ? error : body;
}

static const char *error_message(const json_t *body)
{
    const json_t *error = error_in(body);
    const char *message =
        json_is_string(error) ? json_string_value(error) : json_text_at(error, "message");
    return message ? message : "";
}

json_t *reply_content(const json_t *completion, fire_error **err)
{
    const json_t *choice = json_array_get(json_object_get(completion, "choices"), 0);
    const json_t *message = json_object_get(choice, "message");
    const char *refusal = json_text_at(message, "refusal");
    const char *text = json_text_at(message, "content");

    if (!choice)
        return fail_null(err, FIRE_BACKEND, "the reply is no chat completion");
    if (json_text_is(choice, "finish_reason", "length"))
        return fail_null(err, FIRE_BACKEND, "the reply ran too long, and was cut off");
    if (json_text_is(choice, "finish_reason", "content_filter"))
        return fail_null(err, FIRE_BACKEND, "the server's content filter stopped the reply");
    if (refusal && *refusal)
        return fail_null(err, FIRE_BACKEND, "the model refused to answer");
    if (!text)
        return fail_null(err, FIRE_BACKEND, "the reply is empty");

    json_t *content = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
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
    return (Tokens){count_or(usage, "prompt_tokens", guess.input),
                    count_or(usage, "completion_tokens", guess.output)};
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

void http_failure_clear(HttpFailure *failure)
{
    g_clear_pointer(&failure->cause, g_free);
}

static bool is_out_of_credit(const json_t *error)
{
    static const char *const codes[] = {
        "insufficient_quota",
        "credit_balance_exhausted",
        "organization_usage_limit_exceeded",
        "organization_spend_limit_exceeded",
        "project_spend_limit_exceeded",
    };
    for (size_t c = 0; c < G_N_ELEMENTS(codes); c++)
        if (json_text_is(error, "type", codes[c]) || json_text_is(error, "code", codes[c]))
            return true;
    return false;
}

static HttpFailureKind kind_of(long status)
{
    if (status == 429 || status == 503)
        return FAILURE_BUSY;
    if (status == 408 || status == 409 || status >= 500)
        return FAILURE_TRANSIENT;
    if (status == 400 || status == 413 || status == 422)
        return FAILURE_REFUSED;
    return FAILURE_FATAL;
}

static unsigned quirks_in(const json_t *error)
{
    if (json_text_is(error, "param", "max_tokens") &&
        json_text_is(error, "code", "unsupported_parameter"))
        return QUIRK_COMPLETION_TOKENS;
    return json_text_is(error, "param", "temperature") ? QUIRK_NO_TEMPERATURE : 0;
}

static char *describe(long status, const char *message)
{
    /* OpenAI's message shows both ends of a wrong key, so it is left out. */
    if (status == 401)
        return g_strdup("HTTP 401: it did not accept the key in OPENAI_API_KEY");
    if (status >= 300 && status < 400)
        return g_strdup_printf("HTTP %ld: redirects are not followed, so that the key goes nowhere "
                               "else; give the final address in --llm-url",
                               status);
    const char *hint = status == 404 ? " (check --llm, and that --llm-url ends in /v1)" : "";
    return g_strdup_printf("HTTP %ld%s%s%s", status, hint, *message ? ": " : "", message);
}

HttpFailure http_failure_of_body(long status, const json_t *body)
{
    const json_t *error = error_in(body);
    if (is_out_of_credit(error))
        return (HttpFailure){
            FAILURE_FATAL, -1, 0,
            g_strconcat("the account has run out of credit or quota: ", error_message(body), NULL)};
    return (HttpFailure){kind_of(status), -1, status == 400 ? quirks_in(error) : 0,
                         describe(status, error_message(body))};
}

/* -1 unless `text` is a number of 0 or more. */
static double number_in(const char *text)
{
    char *end = NULL;
    double number = text ? g_ascii_strtod(text, &end) : -1;
    return end != text && !*end && number >= 0 ? number : -1;
}

static double wait_in(GHashTable *headers)
{
    double milliseconds = number_in(g_hash_table_lookup(headers, "retry-after-ms"));
    if (milliseconds >= 0)
        return milliseconds / 1000;

    const char *after = g_hash_table_lookup(headers, "retry-after");
    if (!after || number_in(after) >= 0)
        return number_in(after);
    int64_t date = http_parse_date(after);
    return date < 0 ? -1 : fmax(0, (double)date - (double)g_get_real_time() / G_USEC_PER_SEC);
}

bool http_failure_is_retryable(const HttpFailure *failure)
{
    return failure->kind == FAILURE_BUSY || failure->kind == FAILURE_TRANSIENT;
}

HttpFailure http_failure_of(const HttpResponse *response)
{
    if (response->status == 0)
        return (HttpFailure){response->unreachable ? FAILURE_BUSY : FAILURE_TRANSIENT, -1, 0,
                             g_strdup(response->trouble)};

    g_autoptr(json_t) body =
        json_loadb(response->body->str, response->body->len, JSON_DECODE_ANY, NULL);
    HttpFailure failure = http_failure_of_body(response->status, body);
    failure.wait = wait_in(response->headers);

    const char *advice = g_hash_table_lookup(response->headers, "x-should-retry");
    if (g_strcmp0(advice, "true") == 0 && !http_failure_is_retryable(&failure) &&
        !is_out_of_credit(error_in(body)))
        failure.kind = FAILURE_TRANSIENT;
    if (g_strcmp0(advice, "false") == 0 && http_failure_is_retryable(&failure))
        failure.kind = failure.kind == FAILURE_BUSY ? FAILURE_FATAL : FAILURE_REFUSED;

    if (http_failure_is_retryable(&failure) && failure.wait > LONGEST_WAIT) {
        g_autofree char *cause = failure.cause;
        failure.cause = g_strdup_printf("it asks for a wait of %.0f s: %s", failure.wait, cause);
        failure.kind = FAILURE_FATAL;
    }
    return failure;
}
