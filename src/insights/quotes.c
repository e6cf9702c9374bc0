#include "insights/quotes.h"

#include "insights/phrase_finder.h"
#include "text/english.h"

#include <math.h>

enum { MOST_CONSIDERED = 200, BEST_BYTES = 70, MOST_BYTES = 220, SHORTEST_USER_WORD = 3 };

typedef struct {
    uint32_t row;
    Span span;
    double merit;
} QuoteOption;

static bool parts_text(const char *at, const char *marks)
{
    return *at == '\n' || (strchr(marks, *at) && !g_ascii_isdigit(at[1]));
}

/* From the mark before the passage to the one after it; empty if that is too long. */
static Span between_marks(const char *text, Span passage, const char *marks)
{
    Span span = passage;
    while (span.start && span.end - span.start <= MOST_BYTES &&
           !parts_text(text + span.start - 1, marks))
        span.start--;
    while (text[span.end] && span.end - span.start <= MOST_BYTES &&
           !parts_text(text + span.end, marks))
        span.end++;
    if (span.end - span.start > MOST_BYTES)
        return (Span){0};
    span.start = MIN(span.start + strspn(text + span.start, " -*\")"), passage.start);
    return span;
}

/* Without a sentence or a clause of the right size, some words to either side. */
static Span surroundings(const char *text, Span passage)
{
    Span span = between_marks(text, passage, ".!?");
    span = span_is_empty(span) ? between_marks(text, passage, ".!?,;:") : span;
    if (!span_is_empty(span) || passage.end - passage.start > MOST_BYTES)
        return span;
    span = passage;
    for (uint32_t at = passage.start; at > 0 && passage.start - at < BEST_BYTES / 2; at--)
        span.start = text[at - 1] == ' ' ? at : span.start;
    for (uint32_t at = passage.end; text[at] && at - passage.end < BEST_BYTES / 2; at++)
        span.end = text[at] == ' ' ? at : span.end;
    return span;
}

static int by_merit(const void *a, const void *b)
{
    const QuoteOption *left = a, *right = b;
    return (left->merit < right->merit) - (left->merit > right->merit);
}

static bool has_tone_within(const Mentions *mentions, uint32_t row, Span span, Verdict tone)
{
    for (size_t m = mentions->first[row]; m < mentions->first[row + 1]; m++)
        if (mentions->rows[m].start >= span.start && mentions->rows[m].start < span.end &&
            verdict_of(mentions->rows[m].tone) == tone)
            return true;
    return false;
}

/* The best is all of one tone, as its rating is, holds the topic's name, and is short. */
static GArray *rank_options(const TopicSource *source, const Topic *topic)
{
    GArray *options = g_array_new(false, false, sizeof(QuoteOption));
    size_t stride = topic->passages->len / MOST_CONSIDERED + 1;
    for (size_t p = 0; p < topic->passages->len; p += stride) {
        const Passage *passage = topic_passage(topic, p);
        const Review *review = &source->reviews->rows[passage->row];
        QuoteOption option = {passage->row, surroundings(review->text, passage->span)};
        uint32_t length = option.span.end - option.span.start;
        if (!length)
            continue;
        bool named = g_strstr_len(review->text + option.span.start, length, topic->name);
        bool mixed = has_tone_within(source->mentions, option.row, option.span, -topic->tone);
        double said = (int)topic->tone * tone_around(source->mentions, option.row, option.span);
        option.merit = (int)topic->tone * CLAMP(review->rating, 1.5, 4.5) / 2 + 0.7 * named -
                       mixed + fmin(said, 1.5) / 2 - fabs(log((double)length / BEST_BYTES));
        g_array_append_val(options, option);
    }
    g_array_sort(options, by_merit);
    return options;
}

/* People sign their reviews, with names that no list holds. */
static bool names_its_writer(const char *quote, const char *user)
{
    g_auto(GStrv) words = g_strsplit_set(user ? user : "", " ._", MOST_SOUGHT_PHRASES);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **word = words; *word; word++)
        if (strlen(*word) >= SHORTEST_USER_WORD && g_ascii_strcasecmp(*word, "the") != 0)
            g_strv_builder_add(kept, *word);
    g_auto(GStrv) names = g_strv_builder_end(kept);
    g_autoptr(PhraseFinder) finder = phrase_finder_new((const char *const *)names);
    g_autoptr(GArray) matches = g_array_new(false, false, sizeof(PhraseMatch));
    phrase_finder_find(finder, quote, matches);
    return matches->len > 0;
}

static bool is_among(const json_t *quotes, const char *quote)
{
    for (size_t q = 0; q < json_array_size(quotes); q++)
        if (g_ascii_strcasecmp(json_string_value(json_array_get(quotes, q)), quote) == 0)
            return true;
    return false;
}

json_t *topic_quotes(const TopicSource *source, const Topic *topic, size_t most)
{
    const Reviews *reviews = source->reviews;
    json_t *quotes = json_array();
    g_autoptr(GArray) options = rank_options(source, topic);
    for (size_t o = 0; o < options->len && json_array_size(quotes) < most; o++) {
        const QuoteOption *option = &g_array_index(options, QuoteOption, o);
        const Review *review = &reviews->rows[option->row];
        g_autofree char *quote = g_strchomp(
            g_strndup(review->text + option->span.start, option->span.end - option->span.start));
        if (!is_among(quotes, quote) && !text_names_a_person(quote, strlen(quote)) &&
            !names_its_writer(quote, string_table_text(reviews->users, review->user)))
            json_array_append_new(quotes, json_string(quote));
    }
    return quotes;
}
