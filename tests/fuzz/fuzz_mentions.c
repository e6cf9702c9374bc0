/* All that the built-in extractor does to one review: pieces, triplets, quotes and phrases. */
#include "extract/builtin/review_mentions.h"
#include "fuzz.h"

#include <math.h>

static void check_span(const char *text, Span span, Span within)
{
    g_assert(span_is_empty(span) || (within.start <= span.start && span.end <= within.end));
    g_assert(g_utf8_validate_len(text + span.start, span.end - span.start, NULL));
}

static void check_mention(const char *text, const Mention *mention)
{
    Span quote = {mention->start, mention->start + mention->length};
    g_assert(fabsf(mention->tone) <= 1 && !span_is_empty(quote));
    g_assert(mention->topic != NO_STRING && mention->need != NO_STRING);
    check_span(text, quote, (Span){0, strlen(text)});
    check_span(text, mention->target, quote);
    check_span(text, mention->opinion, quote);
}

void fuzz(const char *bytes, size_t length)
{
    static Tagger *tagger;
    if (!tagger)
        tagger = tagger_new();

    /* The text is a body, then pros, then cons. */
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    uint32_t end = strlen(text);
    const Review reviews[] = {
        {.text = text, .pros = end, .cons = end}, {.text = text, .cons = end}, {.text = text}};
    g_autoptr(Mentions) mentions = mentions_new();
    for (size_t r = 0; r < G_N_ELEMENTS(reviews); r++)
        g_assert(review_mentions_add(tagger, &reviews[r], mentions, NULL));

    for (size_t m = 0; m < mentions->count; m++)
        check_mention(text, &mentions->rows[m]);
    for (uint32_t p = 0; p < string_table_count(mentions->phrases); p++)
        g_assert(g_utf8_validate(string_table_text(mentions->phrases, p), -1, NULL));
}
