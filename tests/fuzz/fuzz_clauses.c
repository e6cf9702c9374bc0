/* All that the built-in extractor does to one text: words, clauses, judgements and their wording.
 */
#include "extract/builtin/mention_phrases.h"
#include "fuzz.h"

#include <math.h>

static void check_words_lie_in_order(const Words *words, size_t length)
{
    for (const Word *word = words->first; word < words->end; word++) {
        g_assert(word[-1].end <= word->start && word->start <= word->end && word->end <= length);
        g_assert(!word->in_phrase || word + word->to_head < words->end);
    }
}

static void check_clauses_lie_in_order(const Reading *reading)
{
    const Word *next = reading->words->first;
    for (size_t c = 0; c < reading->clauses->len; c++) {
        const Clause *clause = &g_array_index(reading->clauses, Clause, c);
        g_assert(next <= clause->first && clause->first <= clause->last);
        g_assert(!clause->verb || (clause->first <= clause->verb && clause->verb <= clause->last));
        next = clause->last + 1;
    }
    g_assert(next <= reading->words->end);
}

static void check_judgement(const Words *words, const Judgement *judgement, bool is_text)
{
    const Word *first = judgement->first, *last = judgement->last;
    g_assert(fabsf(judgement->tone) <= 1);
    g_assert(words->first <= first && first <= last && last < words->end);
    g_assert(!is_text ||
             g_utf8_validate_len(words->text + first->start, last->end - first->start, NULL));

    g_autoptr(GString) phrase = g_string_new(NULL);
    wording_topic(words, judgement, phrase);
    g_assert(phrase->len && g_utf8_validate(phrase->str, -1, NULL));
    wording_need(words, judgement, phrase);
    g_assert(phrase->len && g_utf8_validate(phrase->str, -1, NULL));
    wording_feature(words, judgement, phrase);
    g_assert(g_utf8_validate(phrase->str, -1, NULL));
}

void fuzz(const char *bytes, size_t length)
{
    g_autoptr(Reading) reading = reading_new();
    lexicon_read(NULL, bytes, length, reading);
    check_words_lie_in_order(reading->words, length);
    check_clauses_lie_in_order(reading);

    bool is_text = g_utf8_validate_len(bytes, length, NULL);
    g_autoptr(GArray) judgements = g_array_new(false, false, sizeof(Judgement));
    for (int column = -1; column <= 1; column++) {
        judgements_make(NULL, reading, column, judgements);
        for (size_t j = 0; j < judgements->len; j++)
            check_judgement(reading->words, &g_array_index(judgements, Judgement, j), is_text);
    }
}
