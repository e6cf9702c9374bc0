#include "aspects/traits/quote.h"

#include "base/random.h"
#include "text/english.h"

#include <math.h>

enum { SHORTEST = 20, BEST_LENGTH = 60, LONGEST = 120 }; /* In bytes. */

typedef struct {
    const char *start;
    size_t length;
    double merit;
} QuoteChoice;

/* The point in "4.5" or the comma in "1,000" ends nothing. */
static bool is_break(const char *text, size_t at, const char *marks)
{
    return !text[at] || (strchr(marks, text[at]) && !g_ascii_isdigit(text[at + 1]));
}

Span widen_passage(const char *text, Span passage, const char *marks, size_t reach)
{
    Span range = passage;
    while (range.start > 0 && passage.start - range.start <= reach &&
           !is_break(text, range.start - 1, marks))
        range.start--;
    while (range.end - passage.end <= reach && !is_break(text, range.end, marks))
        range.end++;
    while (strchr(" -\"'*", text[range.start]) && range.start < passage.start)
        range.start++;
    while (strchr(" -\"*", text[range.end - 1]) && range.end > passage.end)
        range.end--;
    return range;
}

static QuoteChoice choice_at(const OpinionContext *item, const Occurrence *at, const Trait *trait)
{
    TraitTone tone = trait->tone;
    const Review *review = &item->reviews->rows[at->row];
    Span range = widen_passage(review->text, at->passage, ".!?\n", LONGEST);
    bool sentence = range.end - range.start <= LONGEST;
    if (!sentence)
        range = widen_passage(review->text, at->passage, ".!?\n,;:()", LONGEST);
    size_t length = range.end - range.start;
    TraitTone own = occurrence_tone(item->mentions, at, trait->form);
    bool of_item = trait->form != TRAIT_QUALITY || at->usages & USED(USAGE_QUALITY);
    if (!of_item || length < SHORTEST || length > LONGEST || own * tone < 0 ||
        at->usages & USED(USAGE_FOREIGN))
        return (QuoteChoice){0};

    /* Ties go by the words, which keeps the order of the rows out of it. */
    const char *start = review->text + range.start;
    double lot = (double)(hash_bytes(0, start, length) % 1024) / 1e5;
    double accord = tone * (review->rating - 3) / 4;
    return (QuoteChoice){start, length,
                         3 + (own == tone) + accord + 0.5 * sentence +
                             0.5 * g_ascii_isupper(*start) + lot -
                             fabs(log((double)length / BEST_LENGTH))};
}

/* Whether reviews mostly write the word in lower case, or as a place. */
static bool is_no_person(const KeyphraseCounts *usual, const Word *word)
{
    float shares[USAGES];
    return keyphrase_usages(usual, word->stem, shares) &&
           (shares[USAGE_LOWER] > shares[USAGE_CAPITAL] || shares[USAGE_PLACE] >= 0.1f);
}

/* The names that text_names_a_person cannot tell: one that starts the sentence, and one that is an
 * ordinary word too ("we asked Will"). The latter also marks a title that runs into its review. */
static bool has_stray_capital(const KeyphraseCounts *usual, const Words *words)
{
    for (const Word *word = words->first; word < words->end; word++) {
        if (!word->capital || word->end - word->start == 1 || word[-1].capital)
            continue;
        if (word_can_be(word - 1, STOP) ? !word_can_be(word, ~NOUN) && !is_no_person(usual, word)
                                        : !word_can_be(word - 1, DETERMINER | PREPOSITION))
            return true;
    }
    return false;
}

bool is_showable_quote(const KeyphraseCounts *usual, const char *quote, size_t length)
{
    if (!text_is_quotable(quote, length))
        return false;
    g_autoptr(Words) words = words_new();
    words_read(words, quote, length);
    return !has_stray_capital(usual, words);
}

char *quote_trait(const KeyphraseCounts *usual, const OpinionContext *item, const Posting *posting,
                  const Trait *trait)
{
    QuoteChoice best = {0};
    for (const Occurrence *at = occurrence_at(item->own, posting->last); at;
         at = occurrence_at(item->own, at->previous)) {
        QuoteChoice choice = choice_at(item, at, trait);
        if (choice.merit > best.merit && is_showable_quote(usual, choice.start, choice.length))
            best = choice;
    }
    return g_strndup(best.start, best.length);
}
