#include "aspects/lemmas.h"

#include "base/memory.h"
#include "base/random.h"

typedef struct {
    Lemma lemma;
    size_t text_mentions;
} LemmaCount;

bool mention_next(MentionIterator *walk)
{
    const Mentions *mentions = walk->mentions;
    size_t next = walk->mention ? (size_t)(walk->mention - mentions->rows) + 1 : 0;
    for (; walk->review < mentions->reviews; walk->review++) {
        const Review *review = &walk->reviews->rows[walk->review];
        next = MAX(next, mentions->first[walk->review]);
        if (review->part == PART_TRAIN && next < mentions->first[walk->review + 1]) {
            walk->mention = &mentions->rows[next];
            walk->person = person_of(walk->reviews, walk->review);
            return true;
        }
    }
    return false;
}

uint64_t lemma_key(Side side, const char *phrase, Words *words)
{
    words_read(words, phrase, strlen(phrase));
    uint64_t key = side;
    for (const Word *word = words->first; word < words->end; word++)
        key = hash_number(key, word->stem);
    return key;
}

void lemmas_free(Lemmas *lemmas)
{
    if (!lemmas)
        return;
    g_free(lemmas->rows);
    g_free(lemmas->lemma_of);
    g_free(lemmas->vectors);
    g_free(lemmas);
}

/* Sets `count_of` for each phrase. Counts are numbered as training rows meet them, and never by a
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
            count_of[phrase] = hash_index_add(counts, lemma_key(side, text, words));

        LemmaCount *count = hash_index_row(counts, count_of[phrase]);
        count->lemma.mentions++;
        people_add(&count->lemma.people, walk.person);
        if (uses[phrase] > count->text_mentions) {
            count->text_mentions = uses[phrase];
            count->lemma.text = text;
        }
    }
}

/* Until the lemmas are clustered, `group` holds the number of each one's count. */
static int by_mentions(const void *a, const void *b)
{
    const Lemma *left = a, *right = b;
    if (left->mentions != right->mentions)
        return left->mentions < right->mentions ? 1 : -1;
    return left->group < right->group ? -1 : 1;
}

static void keep_commonest(Lemmas *lemmas, const HashIndex *counts, size_t most,
                           uint32_t *lemma_of_count)
{
    size_t total = hash_index_count(counts);
    for (uint32_t t = 0; t < total; t++) {
        lemmas->rows[t] = ((const LemmaCount *)hash_index_row(counts, t))->lemma;
        lemmas->rows[t].key = hash_index_key(counts, t);
        lemmas->rows[t].group = t;
    }
    qsort(lemmas->rows, total, sizeof(Lemma), by_mentions);
    for (uint32_t t = 0; t < total; t++) {
        lemma_of_count[lemmas->rows[t].group] = t < most ? t : NO_KEY;
        lemmas->rows[t].group = NO_KEY;
    }
    lemmas->count = MIN(total, most);
}

Lemmas *lemmas_collect(const Reviews *reviews, const Mentions *mentions, Side side, size_t most,
                       fire_error **err)
{
    size_t phrases = string_table_count(mentions->phrases);
    g_autoptr(Lemmas) lemmas = g_new0(Lemmas, 1);
    g_autofree uint32_t *uses = try_new(uint32_t, phrases, err);
    g_autofree uint32_t *lemma_of_count = try_new(uint32_t, phrases, err);
    lemmas->lemma_of = try_new(uint32_t, phrases, err);
    if (!uses || !lemma_of_count || !lemmas->lemma_of)
        return NULL;

    g_autoptr(HashIndex) counts = hash_index_new(sizeof(LemmaCount));
    count_phrases((MentionIterator){reviews, mentions}, side, counts, lemmas->lemma_of, uses);
    lemmas->rows = try_new(Lemma, hash_index_count(counts), err);
    if (!lemmas->rows)
        return NULL;
    keep_commonest(lemmas, counts, most, lemma_of_count);
    for (size_t p = 0; p < phrases; p++)
        lemmas->lemma_of[p] = uses[p] ? lemma_of_count[lemmas->lemma_of[p]] : NO_KEY;
    return g_steal_pointer(&lemmas);
}
