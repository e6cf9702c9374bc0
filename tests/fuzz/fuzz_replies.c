/* All that reads an LLM's reply. The bytes serve as a response's body, and as its headers. */
#include "base/json_schema.h"
#include "extract/quotes.h"
#include "fuzz.h"
#include "llm/failure.h"
#include "llm/plain_text.h"
#include "llm/prompt.h"
#include "llm/reply.h"
#include "write/faithful_claims.h"

static const char REVIEW[] = "The café was QUIET… 很安静, but the staff weren't kind.";

static void check_error(const char *bytes, size_t length)
{
    g_autoptr(GHashTable) headers = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(headers, "retry-after", (char *)bytes);
    g_autoptr(json_t) body = json_loadb(bytes, length, JSON_DECODE_ANY, NULL);
    static const long statuses[] = {200, 400, 403, 429, 500};
    for (size_t s = 0; s < G_N_ELEMENTS(statuses); s++) {
        g_auto(HttpFailure) failure =
            http_failure_of(&(HttpResponse){.status = statuses[s], .headers = headers}, body);
        g_assert(failure.cause || failure.kind == FAILURE_NONE);
        g_assert(!http_failure_is_retryable(&failure) || failure.wait <= 120);
    }
}

static void check_text(const char *text)
{
    g_autofree char *phrase = plain_phrase(text);
    g_assert(!phrase ||
             (*phrase && g_utf8_validate(phrase, -1, NULL) && !strpbrk(phrase, "<\n\033")));

    Span found;
    if (quote_locate(REVIEW, (Span){0, sizeof REVIEW - 1}, text, &found))
        g_assert(found.start < found.end && found.end < sizeof REVIEW &&
                 g_utf8_validate_len(REVIEW + found.start, found.end - found.start, NULL));

    g_autofree char *sentence = plain_sentence(text);
    claims_free(sentence ? claims_read(sentence) : NULL);
}

/* What passes the schema must be safe to read without looking. */
static void check_answer(const json_t *answer)
{
    static Prompt *prompt;
    if (!prompt)
        prompt = prompt_load("extraction", NULL, NULL);
    if (!answer || !json_schema_check_answer(prompt->schema, answer, NULL))
        return;
    const json_t *mentions = json_object_get(answer, "mentions");
    for (size_t m = 0; m < json_array_size(mentions); m++) {
        check_text(json_text_at(json_array_get(mentions, m), "quote"));
        check_text(json_text_at(json_array_get(mentions, m), "topic"));
    }
}

void fuzz(const char *bytes, size_t length)
{
    check_error(bytes, length);

    g_autoptr(json_t) completion = json_loadb(bytes, length, 0, NULL);
    Tokens tokens = reply_tokens(completion, (Tokens){1, 1});
    g_assert(tokens.input > 0 && tokens.output > 0);

    g_autoptr(json_t) content = reply_content(completion, NULL);
    g_autoptr(json_t) first = reply_numbered(content, 1);
    check_answer(content);
    check_answer(first);

    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    check_text(text);
}
