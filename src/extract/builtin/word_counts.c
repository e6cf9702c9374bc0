#include "extract/builtin/word_counts.h"

#include "base/random.h"
#include "text/tags.h"

enum {
    SAMPLE_BYTES = 24 * 1000 * 1000, /* About four million words. */
    MOST_NOUNS = 5000,
};

uint64_t word_counts_noun_key(const Word *noun)
{
    return hash_number(noun->stem, USED_AS_NOUN);
}

uint64_t word_counts_compound_key(const Word *modifier)
{
    return hash_number(modifier->key ^ USED_AS_COMPOUND, modifier[1].stem);
}

GArray *word_counts_sample(const Reviews *reviews)
{
    size_t bytes = 0;
    for (size_t r = 0; r < reviews->count; r++)
        if (reviews->rows[r].part == PART_TRAIN)
            bytes += strlen(reviews->rows[r].text);

    GArray *sample = g_array_new(false, false, sizeof(uint32_t));
    double share = (double)SAMPLE_BYTES / (double)MAX(bytes, 1), owed = 0;
    for (uint32_t r = 0; r < reviews->count; r++) {
        if (reviews->rows[r].part != PART_TRAIN)
            continue;
        owed += MIN(share, 1);
        if (owed >= 1) {
            g_array_append_val(sample, r);
            owed -= 1;
        }
    }
    return sample;
}

static void count_word(HashIndex *tallies, const Word *word)
{
    WordCount *tally = hash_index_enter(tallies, word->key);
    tally->uses++;
    tally->graded += word_is(word - 1, ADVERB) &&
                     word_has(word - 1, STRENGTHENS | EXCESS | SOFTENS) &&
                     !word_can_be(word - 1, NOUN);
    if (!word_is(word - 1, STOP | COMMA)) {
        tally->mid_sentence++;
        tally->capitals += word->capital;
    }
    if (word->to_head != 1 || !(word_is(word, NOUN) || word_has(word, LIMITING)))
        return;
    tally->modifies++;
    tally = hash_index_enter(tallies, word_counts_compound_key(word));
    tally->uses++;
    tally->modifier = word->key;
    tally->head = word_counts_noun_key(word + 1);
    tally->limited += !word_is(word, NOUN);
}

static bool is_among(const Word *noun, const Words *name)
{
    for (const Word *word = name->first; word < name->end; word++)
        if (word->stem == noun->stem)
            return true;
    return false;
}

/* "The plot is thin". */
static bool is_described(const Word *head)
{
    const Word *verb = word_after(head);
    if (!word_is(verb, COPULA) && !(word_is(verb, VERB) && word_has(verb, LINKING)))
        return false;
    const Word *said = word_after(verb);
    return word_is(said, ADJECTIVE) && word_can_be(said, ADJECTIVE) && !word_has(said, LIMITING) &&
           !word_is(phrase_start(head) - 1, PREPOSITION);
}

static void count_noun(HashIndex *tallies, const Word *head, const Words *item_name)
{
    WordCount *tally = hash_index_enter(tallies, word_counts_noun_key(head));
    const Word *start = phrase_start(head);
    tally->noun = true;
    tally->uses++;
    tally->determined += word_is(start, DETERMINER);
    tally->pointed_at +=
        word_has(start, DEMONSTRATIVE) && !word_has(head, LINKING); /* "These fit". */
    tally->singular += !word_has(head, PLURAL);
    tally->indefinite += word_has(start, INDEFINITE);
    tally->in_item_name += is_among(head, item_name);
    tally->owned += word_equals(start, "my") || word_equals(start, "your");
    tally->described += is_described(head);
}

static HashIndex *count_sample(const Reviews *reviews, const GArray *sample)
{
    HashIndex *tallies = hash_index_new(sizeof(WordCount));
    g_autoptr(Words) words = words_new();
    g_autoptr(Words) item_name = words_new();
    for (size_t s = 0; s < sample->len; s++) {
        const Review *review = &reviews->rows[g_array_index(sample, uint32_t, s)];
        const char *name = reviews->item_names->pdata[review->item];
        words_read(item_name, name, name ? strnlen(name, 200) : 0);
        words_read(words, review->text, strlen(review->text));
        words_tag(words);
        for (const Word *word = words->first; word < words->end; word++) {
            if (word_is(word, NOUN | ADJECTIVE | VERB))
                count_word(tallies, word);
            if (word_is_head(word))
                count_noun(tallies, word, item_name);
        }
    }
    return tallies;
}

static int by_more(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left < right) - (left > right);
}

/* The most uses that a noun may have and still be left out. */
static uint32_t rare_noun_uses(const HashIndex *tallies)
{
    g_autoptr(GArray) uses = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t k = 0; k < hash_index_count(tallies); k++) {
        const WordCount *tally = hash_index_row(tallies, k);
        if (tally->noun)
            g_array_append_val(uses, tally->uses);
    }
    g_array_sort(uses, by_more);
    return uses->len > MOST_NOUNS ? g_array_index(uses, uint32_t, MOST_NOUNS) : 0;
}

/* "This" points at the item. Reviewers who rarely point still do so most at its name; and a kind
 * of item is often "a drama" too. */
static bool names_the_item(const WordCounts *counts, const WordCount *tally)
{
    bool favoured = tally->pointed_at >= 0.1 * (double)counts->pointed_at;
    double share = favoured ? 0.06 : tally->indefinite >= 0.25 * tally->uses ? 0.09 : 0.11;
    return (tally->pointed_at >= 3 && tally->pointed_at >= share * tally->determined) ||
           (tally->in_item_name >= 3 && tally->in_item_name >= 0.3 * tally->uses);
}

static uint32_t uses_of_noun(const WordCounts *counts, const WordCount *tally)
{
    /* "The pool" shows nothing either way; "good carbonation" does. */
    bool mass = tally->singular >= 30 && tally->indefinite < 0.02 * tally->singular &&
                tally->determined < 0.7 * tally->uses;
    return USED_AS_NOUN | (mass ? USED_AS_MASS : 0) |
           (names_the_item(counts, tally) ? USED_AS_ITEM : 0);
}

static uint32_t uses_of_word(const WordCount *tally)
{
    uint32_t uses = 0;
    if (tally->graded >= 2 && tally->graded >= 0.05 * tally->uses)
        uses |= USED_AS_ADJECTIVE;
    if (tally->capitals > 0.7 * tally->mid_sentence && tally->mid_sentence >= 0.2 * tally->uses)
        uses |= USED_AS_NAME;
    return uses;
}

/* "Room" often modifies "service", but "caramel" modifies many things besides "aroma". An adjective
 * must also come with much of its noun's use, as in "front desk". */
static uint32_t uses_of_compound(const HashIndex *tallies, const WordCount *tally)
{
    const WordCount *modifier = hash_index_find(tallies, tally->modifier);
    const WordCount *head = hash_index_find(tallies, tally->head);
    bool usual = tally->uses >= 3 && tally->uses >= 0.2 * modifier->modifies;
    return usual && (!tally->limited || tally->uses >= 0.35 * head->uses) ? USED_AS_COMPOUND : 0;
}

WordCounts *word_counts_new(const Reviews *reviews, const GArray *sample)
{
    WordCounts *counts = g_new0(WordCounts, 1);
    counts->words = count_sample(reviews, sample);
    counts->rare = rare_noun_uses(counts->words);
    for (uint32_t k = 0; k < hash_index_count(counts->words); k++) {
        const WordCount *tally = hash_index_row(counts->words, k);
        counts->nouns += tally->noun ? tally->uses : 0;
        counts->described += tally->described;
        counts->pointed_at += tally->pointed_at;
    }
    return counts;
}

void word_counts_free(WordCounts *counts)
{
    if (counts)
        hash_index_free(counts->words);
    g_free(counts);
}

uint32_t word_counts_uses(const WordCounts *counts, const WordCount *tally)
{
    if (!tally->noun && !tally->modifier)
        return uses_of_word(tally);
    if (tally->uses <= counts->rare)
        return 0;
    return tally->noun ? uses_of_noun(counts, tally) : uses_of_compound(counts->words, tally);
}
