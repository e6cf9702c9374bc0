/* A passage scores the log of how much commoner each of its words is in the item's other reviews
 * than in all reviews. The best one that reads well out of its context is taken. */
#include "aspects/traits/excerpt.h"

#include "aspects/traits/quote.h"
#include "base/random.h"

#include <math.h>

enum { MOST_WORDS_SCORED = 60, MOST_TRIED = 400, FEWEST_WORDS = 4, MOST_WORDS = 14 };
enum { FEWEST_SCORED = 2, FEWEST_USES = 12, FEW_REVIEWS = 20 };
enum { LONGEST = 90 }; /* In bytes. */
static const double PRIOR_REVIEWS = 0.3, LONE_WORD_WEIGHT = 0.4, LEAST_SCORE = 0.75,
                    LEAST_RATING = 4;

typedef struct {
    const char *text; /* The review's. */
    uint32_t row;
    Span span;
    double score;
    uint32_t words; /* That score. */
    const Posting *last_scored;
} Passage;

/* A whole sentence if that is short, or else the clause between its marks. */
static Span passage_around(const char *text, Span words)
{
    Span span = widen_passage(text, words, ".!?\n");
    return span.end - span.start <= LONGEST ? span : widen_passage(text, words, ".!?\n,;:");
}

/* "Recommended" and "definitely" can be rare by chance, and still tell nothing. */
static bool is_descriptive(const OpinionContext *item, const Posting *word)
{
    const Occurrence *at = occurrence_at(item->own, word->last);
    g_autofree char *spelling = g_ascii_strdown(
        item->reviews->rows[at->row].text + at->passage.start, at->passage.end - at->passage.start);
    const Meaning *meaning = dictionary_find(dictionary_key(spelling, strlen(spelling)));
    return !meaning ||
           (meaning->classes & (NOUN | ADJECTIVE) && !(meaning->traits & (GENERIC | VAGUE)));
}

static void score_word(HashIndex *passages, const OpinionContext *item, const Posting *word,
                       double weight)
{
    for (const Occurrence *at = occurrence_at(item->own, word->last); at;
         at = occurrence_at(item->own, at->previous)) {
        const Review *review = &item->reviews->rows[at->row];
        if (review->rating < LEAST_RATING)
            continue;
        Span span = passage_around(review->text, at->passage);
        if (span.end - span.start > LONGEST)
            continue;
        Passage *passage = hash_index_enter(passages, hash_number(at->row, span.start));
        if (passage->last_scored != word)
            *passage = (Passage){review->text,       at->row, span, passage->score + weight,
                                 passage->words + 1, word};
    }
}

static void score_shared_words(HashIndex *passages, const OpinionContext *item,
                               const GArray *candidates)
{
    for (size_t c = 0, scored = 0; c < candidates->len && scored < MOST_WORDS_SCORED; c++) {
        const Candidate *word = &g_array_index(candidates, Candidate, c);
        double weight =
            log((word->posting->reviews - 1 + PRIOR_REVIEWS) / (word->expected + PRIOR_REVIEWS));
        if (weight > 0 && word->posting->length == 1 && is_descriptive(item, word->posting)) {
            score_word(passages, item, word->posting, weight);
            scored++;
        }
    }
}

/* Few reviews share few words, so there an uncommon word counts a little though only one has it. */
static void score_lone_words(HashIndex *passages, const KeyphraseCounts *usual,
                             const OpinionContext *item)
{
    for (uint32_t p = 0; p < hash_index_count(item->own->postings); p++) {
        const Posting *word = hash_index_row(item->own->postings, p);
        if (word->length == 1 && word->reviews == 1 &&
            keyphrase_expected(usual, item->own, p) < PRIOR_REVIEWS && is_descriptive(item, word))
            score_word(passages, item, word, LONE_WORD_WEIGHT);
    }
}

/* Ties go by the words, which keeps the order of the rows out of it. */
static int by_score(const void *a, const void *b)
{
    const Passage *left = a, *right = b;
    if (left->score != right->score)
        return left->score < right->score ? 1 : -1;
    return strcmp(left->text + left->span.start, right->text + right->span.start);
}

static GArray *rank_passages(const KeyphraseCounts *usual, const OpinionContext *item,
                             const GArray *candidates)
{
    g_autoptr(HashIndex) passages = hash_index_new(sizeof(Passage));
    score_shared_words(passages, item, candidates);
    if (item->count <= FEW_REVIEWS)
        score_lone_words(passages, usual, item);

    GArray *ranked = g_array_new(false, false, sizeof(Passage));
    for (uint32_t p = 0; p < hash_index_count(passages); p++) {
        const Passage *passage = hash_index_row(passages, p);
        if (passage->score >= LEAST_SCORE && passage->words >= FEWEST_SCORED)
            g_array_append_vals(ranked, passage, 1);
    }
    g_array_sort(ranked, by_score);
    return ranked;
}

static bool only_praises(const Mentions *mentions, const Passage *passage)
{
    bool praises = false;
    for (size_t m = mentions->first[passage->row]; m < mentions->first[passage->row + 1]; m++) {
        const Mention *mention = &mentions->rows[m];
        Span span = mention->opinion.end > mention->opinion.start
                        ? mention->opinion
                        : (Span){mention->start, mention->start + mention->length};
        if (span.start >= passage->span.end || span.end <= passage->span.start)
            continue;
        if (mention->tone <= 0)
            return false;
        praises = true;
    }
    return praises;
}

/* A word that is in no list, and that hardly anyone else uses, is likely a slip or another
 * language. */
static bool is_common(const KeyphraseCounts *usual, const Words *words, const Word *word)
{
    g_autofree char *spelling = g_strndup(words->text + word->start, word->end - word->start);
    float shares[USAGES];
    return dictionary_find(word->key) ||
           keyphrase_usages(usual, keyphrase_key(spelling), shares) >= FEWEST_USES;
}

static bool is_shouted(const Words *words, const Word *word)
{
    size_t capitals = 0;
    for (size_t at = word->start; at < word->end; at++)
        capitals += g_ascii_isupper(words->text[at]);
    return capitals > 3;
}

/* A story, a condition, a comparison or a reservation needs the rest of the review.
 */
static bool needs_context(const Word *word)
{
    static const char *const words_of_context[] = {
        "you",   "your",  "he",      "she",      "his",   "her", "him",   "here",
        "there", "maybe", "perhaps", "probably", "other", "too", "either"};
    for (size_t p = 0; p < G_N_ELEMENTS(words_of_context); p++)
        if (word_equals(word, words_of_context[p]))
            return true;
    return word_has(word, SPEAKER | CONDITIONAL | WISHES | NEGATES | COMPARATIVE) ||
           (word_can_be(word, BOUNDARY) && !word_has(word, RELATIVE | REFERS));
}

/* A capital on "The" or "Great" marks where a title ran into the text. A name with "'s", or one
 * that opens the passage, may be a person's. */
static bool has_stray_capital(const Word *word, const Word *first)
{
    if (!word->capital)
        return false;
    if (word == first)
        return !dictionary_find(word->key) || word_equals(word + 1, "'s");
    bool in_a_name = word[1].capital || (word[-1].capital && !word_can_be(word, ADJECTIVE | VERB));
    return word_can_be(word, DETERMINER | PRONOUN | COPULA | ADVERB) || word->meaning.tone != 0 ||
           (!in_a_name && dictionary_find(word->key)) || word_equals(word + 1, "'s");
}

/* "That said," leans on what went before. A clause from the middle of a sentence needs a subject.
 */
static bool starts_well(const Word *first, bool starts_sentence)
{
    if ((word_can_be(first + 1, COMMA) || word_can_be(first + 2, COMMA)) &&
        !word_can_be(first, ADJECTIVE))
        return false;
    return starts_sentence
               ? !word_has(first, RELATIVE) && !word_can_be(first, COPULA | AUXILIARY | PREPOSITION)
               : word_can_be(first, DETERMINER) || word_equals(first, "it");
}

static bool stands_alone(const KeyphraseCounts *usual, const Words *words, const Word *first)
{
    const Word *last = words->end - 1;
    if (last - first + 1 < FEWEST_WORDS || last - first + 1 > MOST_WORDS ||
        word_can_be(last, DETERMINER | CONJUNCTION | PREPOSITION | COPULA | COMMA))
        return false;
    for (const Word *word = first; word <= last; word++)
        if (needs_context(word) || is_shouted(words, word) || has_stray_capital(word, first) ||
            !is_common(usual, words, word))
            return false;
    return true;
}

/* With no mark after it, it may be a run of captions. A comma after an adjective may come before
 * another, as in "a dedicated, friendly staff". */
static bool ends_well(const Word *last, char mark)
{
    return mark &&
           (strchr(".!;", mark) || (mark == ',' && dictionary_find(last->key) &&
                                    !word_can_be(last, ADJECTIVE) && !word_has(last, PARTICIPLE)));
}

static bool is_cleanly_typed(const char *text, size_t length)
{
    g_autofree char *copy = g_strndup(text, length);
    return !g_regex_match_simple("[^\\p{Latin}\\d ,'’&-]|  | [,'-]|,\\S", copy, 0, 0);
}

/* Without the "and" or "also" that tied it to what went before. */
static char *excerpt_of(const KeyphraseCounts *usual, const Passage *passage)
{
    const char *text = passage->text + passage->span.start;
    size_t length = passage->span.end - passage->span.start;
    g_autoptr(Words) words = words_new();
    words_read(words, text, length);
    const Word *first = words->first;
    while (first < words->end && (word_can_be(first, CONJUNCTION | COMMA | FILLER) ||
                                  word_equals(first, "also") || word_equals(first, "so")))
        first++;
    bool starts_sentence =
        widen_passage(passage->text, passage->span, ".!?\n").start == passage->span.start;
    if (!stands_alone(usual, words, first) ||
        !ends_well(words->end - 1, passage->text[passage->span.end]) ||
        !starts_well(first, starts_sentence) || !is_cleanly_typed(text, length) ||
        !is_showable_quote(usual, text, length))
        return NULL;
    return g_strndup(text + first->start, length - first->start);
}

char *item_excerpt(const KeyphraseCounts *usual, const OpinionContext *item,
                   const GArray *candidates)
{
    g_autoptr(GArray) ranked = rank_passages(usual, item, candidates);
    char *excerpt = NULL;
    for (size_t p = 0; p < MIN(ranked->len, MOST_TRIED) && !excerpt; p++) {
        const Passage *passage = &g_array_index(ranked, Passage, p);
        excerpt = only_praises(item->mentions, passage) ? excerpt_of(usual, passage) : NULL;
    }
    return excerpt;
}
