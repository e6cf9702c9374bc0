#include "profile/citations.h"

#include "base/memory.h"
#include "base/random.h"
#include "profile/votes.h"
#include "text/english.h"

#include <math.h>

/* In bytes. A shorter quote adds nothing to the feature's own words, and a longer one sprawls. */
enum { SHORTEST_TELLING = 24, LONGEST_HANDY = 90, LONGEST_QUOTE = 240 };

/* How many of the reviews in hand use one wording with one verdict. */
typedef struct {
    uint32_t reviews, last_row;
} Usage;

typedef struct {
    double merit;
    uint64_t lot; /* Settles ties by the words, which keeps row numbers out of it. */
} QuoteRank;

struct Citer {
    const Corpus *corpus;
    Owner owner;
    Usage (*usage)[2];              /* By phrase, then fault or praise. */
    QuoteRank best[MAX_ASPECTS][2]; /* By tally, likewise. */
};

Citer *citer_new(const Corpus *corpus, Owner owner, fire_error **err)
{
    g_autofree Citer *citer = g_new0(Citer, 1);
    citer->corpus = corpus;
    citer->owner = owner;
    citer->usage =
        memory_new(string_table_count(corpus->mentions->phrases), sizeof *citer->usage, err);
    return citer->usage ? g_steal_pointer(&citer) : NULL;
}

void citer_free(Citer *citer)
{
    if (citer)
        g_free(citer->usage);
    g_free(citer);
}

static Usage *usage_of(const Citer *citer, const Mention *mention)
{
    uint32_t wording = mention->feature != NO_STRING ? mention->feature : mention->topic;
    return &citer->usage[wording][mention->tone > 0];
}

typedef void Visit(Citer *citer, uint32_t row, const Mention *mention, Profile *profile);

static void each_judgement(Citer *citer, const uint32_t *rows, size_t count, Visit *visit,
                           Profile *profile)
{
    const Mentions *mentions = citer->corpus->mentions;
    for (const uint32_t *row = rows; row < rows + count; row++)
        for (size_t m = mentions->first[*row]; m < mentions->first[*row + 1]; m++) {
            const Mention *mention = &mentions->rows[m];
            if (mention_aspect(mention, citer->owner) != NO_ASPECT && verdict_of(mention->tone))
                visit(citer, *row, mention, profile);
        }
}

static void count_usage(Citer *citer, uint32_t row, const Mention *mention, Profile *profile)
{
    (void)profile;
    Usage *usage = usage_of(citer, mention);
    if (usage->reviews == 0 || usage->last_row != row)
        *usage = (Usage){usage->reviews + 1, row};
}

static void clear_usage(Citer *citer, uint32_t row, const Mention *mention, Profile *profile)
{
    (void)row, (void)profile;
    *usage_of(citer, mention) = (Usage){0};
}

/* Above 0. Shared words count most. A complaint in a five-star review, or praise in a one-star one,
 * is the likeliest to have been misread. */
static double merit_of(const Mention *mention, uint32_t shared, double rating)
{
    double length = mention->length;
    double fit = MIN(1, MIN(length / SHORTEST_TELLING, LONGEST_HANDY / length));
    double accord = mention->tone > 0 ? (rating - 1) / 4 : (5 - rating) / 4;
    return 1 + 2 * log2(shared) + fit + 0.5 * fabsf(mention->tone) + 0.5 * accord;
}

static void consider(Citer *citer, uint32_t row, const Mention *mention, Profile *profile)
{
    const Review *review = &citer->corpus->reviews->rows[row];
    size_t t = profile_totals(profile, mention_aspect(mention, citer->owner)) - profile->totals;
    if (t >= MAX_ASPECTS || mention->length == 0 || mention->length > LONGEST_QUOTE)
        return;

    QuoteRank *best = &citer->best[t][mention->tone > 0];
    uint32_t shared = usage_of(citer, mention)->reviews;
    double merit = merit_of(mention, shared, review->rating);
    if (merit < best->merit)
        return;
    const char *quote = review->text + mention->start;
    uint64_t lot = hash_bytes(0, quote, mention->length);
    if ((merit == best->merit && lot <= best->lot) || !text_is_quotable(quote, mention->length))
        return;

    const Mentions *mentions = citer->corpus->mentions;
    AspectTotals *totals = &profile->totals[t];
    *best = (QuoteRank){merit, lot};
    *(mention->tone > 0 ? &totals->best_praise : &totals->best_complaint) =
        (Citation){review->id, (uint32_t)(mention - mentions->rows - mentions->first[row]), shared};
}

void citer_choose(Citer *citer, const uint32_t *rows, size_t count, Profile *profile)
{
    memset(citer->best, 0, MIN(profile->count, MAX_ASPECTS) * sizeof *citer->best);
    each_judgement(citer, rows, count, count_usage, profile);
    each_judgement(citer, rows, count, consider, profile);
    each_judgement(citer, rows, count, clear_usage, profile);
}
