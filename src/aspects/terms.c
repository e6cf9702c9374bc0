#include "aspects/terms.h"

#include "base/memory.h"
#include "base/random.h"

typedef struct {
    Term term;
    size_t text_mentions;
} Count;

void people_add(People *people, uint64_t person)
{
    for (size_t p = 0; p < people->count; p++)
        if (people->seen[p] == person)
            return;
    if (people->count < SEVERAL_PEOPLE)
        people->seen[people->count++] = person;
}

bool mention_next(MentionIterator *walk)
{
    const Mentions *mentions = walk->mentions;
    size_t next = walk->mention ? (size_t)(walk->mention - mentions->rows) + 1 : 0;
    for (; walk->review < mentions->reviews; walk->review++) {
        const Review *review = &walk->reviews->rows[walk->review];
        next = MAX(next, mentions->first[walk->review]);
        if (review->part == PART_TRAIN && next < mentions->first[walk->review + 1]) {
            walk->mention = &mentions->rows[next];
            walk->person = review->user == NO_STRING ? ~(uint64_t)walk->review : review->user;
            return true;
        }
    }
    return false;
}

uint64_t term_key(Side side, const char *phrase, Words *words)
{
    words_read(words, phrase, strlen(phrase));
    uint64_t key = side;
    for (const Word *word = words->first; word < words->end; word++)
        key = hash_number(key, word->stem);
    return key;
}

void terms_free(Terms *terms)
{
    if (!terms)
        return;
    g_free(terms->rows);
    g_free(terms->term_of);
    g_free(terms->vectors);
    g_free(terms);
}

/* Sets `count_of` for each phrase. Tallies are numbered as training rows meet them, and never by a
 * phrase's number, which other rows can shift. */
static void count_phrases(MentionIterator walk, Side side, HashIndex *counts, uint32_t *count_of,
                          uint32_t *uses)
{
    g_autoptr(Words) words = words_new();
    while (mention_next(&walk)) {
        uint32_t phrase = mention_phrase(walk.mention, side);
        if (phrase == NO_STRING)
            continue;
        const char *text = string_table_text(walk.mentions->phrases, phrase);
        if (uses[phrase]++ == 0)
            count_of[phrase] = hash_index_add(counts, term_key(side, text, words));

        Count *count = hash_index_row(counts, count_of[phrase]);
        count->term.mentions++;
        people_add(&count->term.people, walk.person);
        if (uses[phrase] > count->text_mentions) {
            count->text_mentions = uses[phrase];
            count->term.text = text;
        }
    }
}

/* Until the terms are clustered, `group` holds the number of each one's count. */
static int by_mentions(const void *a, const void *b)
{
    const Term *left = a, *right = b;
    if (left->mentions != right->mentions)
        return left->mentions < right->mentions ? 1 : -1;
    return left->group < right->group ? -1 : 1;
}

static void keep_commonest(Terms *terms, const HashIndex *counts, size_t most,
                           uint32_t *term_of_count)
{
    size_t total = hash_index_count(counts);
    for (uint32_t t = 0; t < total; t++) {
        terms->rows[t] = ((const Count *)hash_index_row(counts, t))->term;
        terms->rows[t].key = hash_index_key(counts, t);
        terms->rows[t].group = t;
    }
    qsort(terms->rows, total, sizeof(Term), by_mentions);
    for (uint32_t t = 0; t < total; t++) {
        term_of_count[terms->rows[t].group] = t < most ? t : NO_KEY;
        terms->rows[t].group = NO_KEY;
    }
    terms->count = MIN(total, most);
    terms->complete = total <= most;
}

Terms *terms_collect(const Reviews *reviews, const Mentions *mentions, Side side, size_t most,
                     fire_error **err)
{
    size_t phrases = string_table_count(mentions->phrases);
    g_autoptr(Terms) terms = g_new0(Terms, 1);
    g_autofree uint32_t *uses = try_new(uint32_t, phrases, err);
    g_autofree uint32_t *term_of_count = try_new(uint32_t, phrases, err);
    terms->term_of = try_new(uint32_t, phrases, err);
    if (!uses || !term_of_count || !terms->term_of)
        return NULL;

    g_autoptr(HashIndex) counts = hash_index_new(sizeof(Count));
    count_phrases((MentionIterator){reviews, mentions}, side, counts, terms->term_of, uses);
    terms->rows = try_new(Term, hash_index_count(counts), err);
    if (!terms->rows)
        return NULL;
    keep_commonest(terms, counts, most, term_of_count);
    for (size_t p = 0; p < phrases; p++)
        terms->term_of[p] = uses[p] ? term_of_count[terms->term_of[p]] : NO_KEY;
    return g_steal_pointer(&terms);
}
