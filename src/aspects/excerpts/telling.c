#include "aspects/excerpts/telling.h"

#include "aspects/traits/quote.h"
#include "base/random.h"
#include "text/english.h"

#include <math.h>

enum { MOST_SHARED_WORDS = 60, MOST_FOR_LONE_WORDS = 20 };
enum { SENTENCE_REACH = 240 }; /* In bytes, on either side of a word. */
static const double PRIOR_REVIEWS = 0.3, LONE_WORD_WEIGHT = 0.3;

/* A word in more than this share of all reviews, as "price" or "staff" is, tells nothing. */
static const double COMMONPLACE = 0.15;

typedef struct {
    FormContext forms;
    const OpinionContext *item;
    const Words *said;
    HashIndex *weights;
} WordSearch;

/* "Recommended" and "definitely" can be rare by chance, and still tell nothing. A name is mostly
 * the item's own.  */
static bool is_telling_word(const WordSearch *search, const Posting *word)
{
    for (const Word *said = search->said->first; said < search->said->end; said++)
        if (said->stem == word->stems[0])
            return false;
    if (is_proper_phrase(search->forms, word->stems[0]))
        return false;
    const Occurrence *at = occurrence_at(search->item->own, word->last);
    g_autofree char *spelling =
        g_ascii_strdown(search->item->reviews->rows[at->row].text + at->passage.start,
                        at->passage.end - at->passage.start);
    const Meaning *meaning = text_meaning(spelling);
    return !meaning ||
           (meaning->classes & (NOUN | ADJECTIVE) && !(meaning->traits & (GENERIC | VAGUE | ITEM)));
}

static void weigh(const WordSearch *search, const Posting *word, double weight)
{
    if (weight > 0 && word->length == 1 && is_telling_word(search, word))
        *(float *)hash_index_enter(search->weights, word->stems[0]) = (float)weight;
}

static void weigh_shared_words(const WordSearch *search, const GArray *candidates)
{
    for (size_t c = 0; c < candidates->len && hash_index_count(search->weights) < MOST_SHARED_WORDS;
         c++) {
        const Candidate *word = &g_array_index(candidates, Candidate, c);
        if (word->expected < COMMONPLACE * search->item->count + PRIOR_REVIEWS)
            weigh(search, word->posting,
                  log((word->posting->reviews - 0.5) / (word->expected + PRIOR_REVIEWS)));
    }
}

/* Few reviews share few words, so there an uncommon word counts a little though only one has it. */
static void weigh_lone_words(const WordSearch *search)
{
    const Occurrences *own = search->item->own;
    for (uint32_t p = 0; p < hash_index_count(own->postings); p++) {
        const Posting *word = hash_index_row(own->postings, p);
        if (word->length == 1 && word->reviews == 1 &&
            keyphrase_expected(search->forms.usual, own, p) <
                MIN(0.5, COMMONPLACE / 3 * search->item->count))
            weigh(search, word, LONE_WORD_WEIGHT);
    }
}

HashIndex *telling_words(FormContext forms, const OpinionContext *item, const GArray *candidates,
                         const Traits *traits)
{
    g_autofree char *kind = g_strjoin(" ", traits->full_kind, traits->town, NULL);
    g_autoptr(Words) said = words_new();
    words_read(said, kind, strlen(kind));
    WordSearch search = {forms, item, said, hash_index_new(sizeof(float))};
    weigh_shared_words(&search, candidates);
    if (item->count <= MOST_FOR_LONE_WORDS)
        weigh_lone_words(&search);
    return search.weights;
}

/* A word counts once in each sentence that holds it. */
static void add_to_sentences(const OpinionContext *item, const Posting *word, float weight,
                             HashIndex *sentences)
{
    uint64_t last = 0;
    for (const Occurrence *at = occurrence_at(item->own, word->last); at;
         at = occurrence_at(item->own, at->previous)) {
        const char *text = item->reviews->rows[at->row].text;
        Span span = widen_passage(text, at->passage, ".!?\n;", SENTENCE_REACH);
        uint64_t key = hash_number(hash_number(0, at->row), span.start);
        if (key == last || at->passage.start - span.start > SENTENCE_REACH ||
            span.end - at->passage.end > SENTENCE_REACH)
            continue;
        TellingSentence *sentence = hash_index_enter(sentences, last = key);
        *sentence = (TellingSentence){text + span.start, span, at->row, sentence->weight + weight};
    }
}

/* Ties go by the words, which keeps the order of the rows out of it. */
static int by_weight(const void *a, const void *b)
{
    const TellingSentence *left = a, *right = b;
    if (left->weight != right->weight)
        return left->weight < right->weight ? 1 : -1;
    return strcmp(left->text, right->text);
}

GArray *telling_sentences(const OpinionContext *item, const HashIndex *words)
{
    g_autoptr(HashIndex) sentences = hash_index_new(sizeof(TellingSentence));
    for (uint32_t w = 0; w < hash_index_count(words); w++)
        add_to_sentences(item, hash_index_find(item->own->postings, hash_index_key(words, w)),
                         *(const float *)hash_index_row(words, w), sentences);

    GArray *ranked = g_array_new(false, false, sizeof(TellingSentence));
    for (uint32_t s = 0; s < hash_index_count(sentences); s++)
        g_array_append_vals(ranked, hash_index_row(sentences, s), 1);
    g_array_sort(ranked, by_weight);
    return ranked;
}

float weight_of_passage(const HashIndex *words, WordRange passage)
{
    float sum = 0;
    for (const Word *word = passage.first; word < passage.end; word++) {
        const float *weight = hash_index_find(words, word->stem);
        sum += weight ? *weight : 0;
    }
    return sum;
}
