/* The idea behind PRAG (Xie et al., 2023) and ERRA (Cheng et al., 2023), with TF-IDF in place of
 * their trained retrievers. Words are hashed into buckets. A row costs the words of a bounded
 * number of its user's reviews and of its item's. */
#include "evaluate/baselines/sentence_baselines.h"

#include "base/progress.h"
#include "text/words.h"

#include <math.h>

enum { BUCKETS = 1 << 18, MOST_REVIEWS = 50, MOST_COUNTED_REVIEWS = 20000 };

typedef struct {
    const EvalData *data;
    Words *words;
    float *rarity, *history; /* For each bucket. */
} Retriever;

/* A quote, whose words are in the retriever. */
typedef struct {
    const Mention *mention;
    const char *start;
} Clause;

typedef void Visit(Retriever *retriever, Clause clause, void *state);

static void visit_review(Retriever *retriever, size_t row, Visit *visit, void *state)
{
    size_t count = 0;
    const Mention *mentions = eval_data_mentions(retriever->data, row, &count);
    for (size_t m = 0; m < count; m++) {
        Clause clause = {&mentions[m],
                         retriever->data->reviews->rows[row].text + mentions[m].start};
        words_read(retriever->words, clause.start, mentions[m].length);
        visit(retriever, clause, state);
    }
}

static void visit_owner(Retriever *retriever, Owner owner, const Review *test, Visit *visit,
                        void *state)
{
    size_t count = 0;
    const uint32_t *rows =
        rows_of(&retriever->data->training[owner], review_owner(test, owner), &count);
    for (size_t r = 0; r < MIN(count, MOST_REVIEWS); r++)
        visit_review(retriever, rows[r], visit, state);
}

static void count_words(Retriever *retriever, Clause clause G_GNUC_UNUSED, void *clauses)
{
    for (const Word *word = retriever->words->first; word < retriever->words->end; word++)
        retriever->rarity[word->stem % BUCKETS]++;
    ++*(size_t *)clauses;
}

static void learn_rarity(Retriever *retriever)
{
    const Reviews *reviews = retriever->data->reviews;
    size_t clauses = 0;
    for (size_t r = 0; r < reviews->count; r += reviews->count / MOST_COUNTED_REVIEWS + 1)
        if (reviews->rows[r].part == PART_TRAIN)
            visit_review(retriever, r, count_words, &clauses);
    for (size_t b = 0; b < BUCKETS; b++)
        retriever->rarity[b] = log1pf((float)(clauses + 1) / (retriever->rarity[b] + 1));
}

static void add_to_history(Retriever *retriever, Clause clause G_GNUC_UNUSED, void *used)
{
    for (const Word *word = retriever->words->first; word < retriever->words->end; word++) {
        uint32_t bucket = word->stem % BUCKETS;
        retriever->history[bucket] += retriever->rarity[bucket];
        g_array_append_val((GArray *)used, bucket);
    }
}

typedef struct {
    Clause clause;
    double likeness;
} Nearest;

static void keep_nearest(Retriever *retriever, Clause clause, void *state)
{
    double product = 0, squares = 0;
    for (const Word *word = retriever->words->first; word < retriever->words->end; word++) {
        double weight = retriever->rarity[word->stem % BUCKETS];
        product += weight * retriever->history[word->stem % BUCKETS];
        squares += weight * weight;
    }
    Nearest *nearest = state;
    if (product / sqrt(squares) > nearest->likeness)
        *nearest = (Nearest){clause, product / sqrt(squares)};
}

/* A user with no history gets the item's most typical clause. */
static Clause retrieve(Retriever *retriever, const Review *test)
{
    g_autoptr(GArray) used = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    visit_owner(retriever, OWNER_USER, test, add_to_history, used);
    if (used->len == 0)
        visit_owner(retriever, OWNER_ITEM, test, add_to_history, used);

    Nearest nearest = {.likeness = -1};
    visit_owner(retriever, OWNER_ITEM, test, keep_nearest, &nearest);
    for (size_t u = 0; u < used->len; u++)
        retriever->history[g_array_index(used, uint32_t, u)] = 0;
    return nearest.clause;
}

Sentences *baseline_retrieval(const EvalData *data, size_t count, fire_error **err)
{
    g_autoptr(Words) words = words_new();
    g_autofree float *rarity = g_new0(float, BUCKETS);
    g_autofree float *history = g_new0(float, BUCKETS);
    Retriever retriever = {data, words, rarity, history};
    learn_rarity(&retriever);

    g_autoptr(Sentences) sentences = sentences_new("retrieval");
    for (size_t t = 0; t < count; t++) {
        Clause clause = retrieve(&retriever, eval_data_test(data, t));
        g_autofree char *text =
            clause.mention ? g_strndup(clause.start, clause.mention->length) : g_strdup("");
        Sentence *sentence = sentences_add_for(sentences, text, data, data->tests[t], err);
        if (!sentence || !progress_report(data->options, "retrieving clauses", t + 1, count, err))
            return NULL;
        if (clause.mention)
            sentence_claim_mention(sentence, clause.mention);
    }
    return g_steal_pointer(&sentences);
}
