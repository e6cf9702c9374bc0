#include "llm/failure.h"

#include "llm/quirks.h"

#include <math.h>

/* Asked to wait longer, OpenAI's own client gives up too. */
static const double LONGEST_WAIT = 120;
static const double FIRST_DELAY = 0.5, LONGEST_DELAY = 32;

/* A rate limit that names no wait gets enough tries to outlast a minute. */
enum { MOST_FAILURES = 6, MOST_RATE_LIMITS = 9 };

void http_failure_clear(HttpFailure *failure)
{
    g_clear_pointer(&failure->cause, g_free);
}

/* The body */

/* OpenAI and llama.cpp send an object, and Ollama's own routes a string. Gemini wraps it all in an
 * array, and OpenRouter may put it in a choice. NULL if there is none. */
static const json_t *error_in(const json_t *body)
{
    body = json_is_array(body) ? json_array_get(body, 0) : body;
    const json_t *choice = json_array_get(json_object_get(body, "choices"), 0);
    const json_t *error = json_object_get(choice ? choice : body, "error");
    if (json_object_size(error) > 0 || json_string_length(error) > 0)
        return error;
    if (json_text_is(choice, "finish_reason", "error"))
        return choice;
    return json_text_is(body, "object", "error") ? body : NULL;
}

/* A gateway gives the provider's own words as "raw", and FastAPI servers have only "detail". */
static char *message_of(const json_t *error)
{
    const json_t *parts[] = {
        json_is_string(error) ? error : json_object_get(error, "message"),
        json_object_get(error, "detail"),
        json_object_get(json_object_get(error, "metadata"), "raw"),
    };
    GString *message = g_string_new(NULL);
    for (size_t p = 0; p < G_N_ELEMENTS(parts); p++) {
        if (!parts[p] || json_is_null(parts[p]))
            continue;
        g_autofree char *text = json_is_string(parts[p]) ? g_strdup(json_string_value(parts[p]))
                                                         : json_to_line(parts[p]);
        g_string_append_printf(message, "%s%s", message->len ? ": " : "", text);
    }
    return g_string_free(message, FALSE);
}

static bool has_code(const json_t *error, const char *const *codes)
{
    for (; *codes; codes++)
        if (json_text_is(error, "type", *codes) || json_text_is(error, "code", *codes))
            return true;
    return false;
}

bool http_error_is_full_queue(const json_t *error)
{
    return has_code(error,
                    (const char *[]){"token_limit_exceeded", "request_limit_exceeded", NULL});
}

/* Gemini names a short wait even when the quota is the day's. */
static bool is_daily_quota(const json_t *error)
{
    size_t d, v;
    const json_t *detail, *violation;
    json_array_foreach (json_object_get(error, "details"), d, detail)
        json_array_foreach (json_object_get(detail, "violations"), v, violation) {
            const char *quota = json_text_at(violation, "quotaId");
            if (quota && strstr(quota, "PerDay"))
                return true;
        }
    return false;
}

static bool is_out_of_credit(long status, const json_t *error)
{
    static const char *const codes[] = {
        "insufficient_quota",
        "credit_balance_exhausted",
        "organization_usage_limit_exceeded",
        "organization_spend_limit_exceeded",
        "project_spend_limit_exceeded",
        NULL,
    };
    return status == 402 || has_code(error, codes) || is_daily_quota(error);
}

static bool is_flagged(long status, const json_t *error, const char *message)
{
    static const char *const codes[] = {"content_filter", "content_policy_violation",
                                        "invalid_prompt", NULL};
    const json_t *metadata = json_object_get(error, "metadata");
    return has_code(error, codes) || json_object_get(metadata, "flagged_input") ||
           (status == 403 && (json_object_get(metadata, "reasons") || strstr(message, "flagged")));
}

/* A gateway that has already sent its 200 puts the status in "code". */
static long status_in(const json_t *error)
{
    const char *text = json_text_at(error, "code");
    double code = text ? g_ascii_strtod(text, NULL) : json_number_at(error, "code");
    return code >= 400 && code < 600 ? (long)code : 502;
}

static HttpFailureKind kind_of(long status)
{
    if (status == 429 || status == 503 || status == 529)
        return FAILURE_BUSY;
    if (status == 408 || status == 409 || status >= 500)
        return FAILURE_TRANSIENT;
    if (status == 400 || status == 413 || status == 422)
        return FAILURE_REFUSED;
    return FAILURE_FATAL;
}

/* -1 unless `text` is a number of 0 or more, and then `unit`. */
static double number_in(const char *text, const char *unit)
{
    char *end = NULL;
    double number = text ? g_ascii_strtod(text, &end) : -1;
    return end != text && g_str_equal(end, unit) && number >= 0 ? number : -1;
}

/* Gemini rounds its "retryDelay" down to whole seconds. */
static double wait_in_error(const json_t *error)
{
    size_t d;
    const json_t *detail;
    json_array_foreach (json_object_get(error, "details"), d, detail) {
        double seconds = number_in(json_text_at(detail, "retryDelay"), "s");
        if (seconds >= 0)
            return floor(seconds) == seconds ? seconds + 1 : seconds;
    }
    return -1;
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
    const char *hint = status == 404
                           ? " (check that --llm is still on offer, and that --llm-url ends in /v1)"
                           : "";
    return g_strdup_printf("HTTP %ld%s%s%s", status, hint, *message ? ": " : "", message);
}

HttpFailure http_failure_of_body(long status, const json_t *body)
{
    const json_t *error = error_in(body);
    if (status == 200 && !error)
        return (HttpFailure){FAILURE_NONE, status};
    status = status == 200 ? status_in(error) : status;
    error = error ? error : body; /* vLLM has sent its members at the top. */

    g_autofree char *message = message_of(error);
    if (is_out_of_credit(status, error))
        return (HttpFailure){
            FAILURE_FATAL, status, -1, 0,
            g_strconcat("the account has run out of credit or quota: ", message, NULL)};
    HttpFailureKind kind = is_flagged(status, error, message) ? FAILURE_FLAGGED : kind_of(status);
    return (HttpFailure){kind, status, wait_in_error(error),
                         kind == FAILURE_REFUSED ? quirks_in_error(error, message) : 0,
                         describe(status, message)};
}

/* The headers */

static double wait_in_headers(GHashTable *headers)
{
    double milliseconds = number_in(g_hash_table_lookup(headers, "retry-after-ms"), "");
    if (milliseconds >= 0)
        return milliseconds / 1000;

    const char *after = g_hash_table_lookup(headers, "retry-after");
    if (!after || number_in(after, "") >= 0)
        return number_in(after, "");
    int64_t date = http_parse_date(after);
    return date < 0 ? -1 : fmax(0, (double)date - (double)g_get_real_time() / G_USEC_PER_SEC);
}

static void obey_headers(HttpFailure *failure, GHashTable *headers, const json_t *error)
{
    double wait = wait_in_headers(headers);
    failure->wait = wait >= 0 ? wait : failure->wait;

    const char *advice = g_hash_table_lookup(headers, "x-should-retry");
    if (g_strcmp0(advice, "true") == 0 && !http_failure_is_retryable(failure) &&
        !is_out_of_credit(failure->status, error))
        failure->kind = FAILURE_TRANSIENT;
    if (g_strcmp0(advice, "false") == 0 && http_failure_is_retryable(failure))
        failure->kind = failure->kind == FAILURE_BUSY ? FAILURE_FATAL : FAILURE_REFUSED;
}

HttpFailure http_failure_of(const HttpResponse *response, const json_t *body)
{
    if (response->status == 0)
        return (HttpFailure){response->unreachable ? FAILURE_BUSY : FAILURE_TRANSIENT, 0, -1, 0,
                             g_strdup(response->trouble)};

    HttpFailure failure = http_failure_of_body(response->status, body);
    if (failure.kind != FAILURE_NONE)
        obey_headers(&failure, response->headers, error_in(body));
    if (http_failure_is_retryable(&failure) && failure.wait > LONGEST_WAIT) {
        g_autofree char *cause = failure.cause;
        failure.cause = g_strdup_printf("it asks for a wait of %.0f s: %s", failure.wait, cause);
        failure.kind = FAILURE_FATAL;
    }
    return failure;
}

/* Retries */

bool http_failure_is_retryable(const HttpFailure *failure)
{
    return failure->kind == FAILURE_BUSY || failure->kind == FAILURE_TRANSIENT;
}

double http_failure_delay(const HttpFailure *failure, int failures)
{
    int most = failure->status == 429 && failure->wait < 0 ? MOST_RATE_LIMITS : MOST_FAILURES;
    if (!http_failure_is_retryable(failure) || failures >= most)
        return -1;
    if (failure->wait >= 0)
        return failure->wait;
    /* The jitter keeps clients apart. It changes no result, so it needs no seed. */
    return fmin(ldexp(FIRST_DELAY, failures - 1), LONGEST_DELAY) * g_random_double_range(0.75, 1);
}
