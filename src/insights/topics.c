#include "insights/topics.h"

#include "aspects/corrections.h"
#include "aspects/people.h"
#include "base/parallel.h"
#include "insights/phrase_finder.h"
#include "insights/rating_totals.h"
#include "text/words.h"

#include <math.h>

enum { ROWS_AT_ONCE = 4096 };

/* Reviewers' own words say more than the name of an aspect that holds the same reviews. */
static const double TRAIT_BONUS = 1.3;

uint16_t topic_aspect(const Aspects *aspects, const char *name)
{
    uint16_t aspect = aspect_named(aspects, name);
    return aspect != NO_ASPECT && aspects->rows[aspect].citable ? aspect : NO_ASPECT;
}

/* Aspects */

static Passage passage_of_vote(const Mentions *mentions, uint32_t row, Vote vote)
{
    const Mention *mention = &mentions->rows[mentions->first[row]];
    while (mention->item_aspect != vote.aspect || mention->tone * vote.tone <= 0)
        mention++;
    return (Passage){row, mention_quote(mention),
                     mention->feature == NO_STRING ? mention->topic : mention->feature};
}

/* Aspect a's complaint is at 2a, and its praise follows. NULL where there is none. */
static Topic **count_aspects(const TopicSource *source, RowSet set)
{
    Topic **topics = g_new0(Topic *, 2 * source->aspects->count);
    Vote votes[MAX_ASPECTS];
    for (size_t r = 0; r < set.count; r++) {
        size_t count = votes_of(source->mentions, set.rows[r], OWNER_ITEM, votes);
        for (const Vote *vote = votes; vote < votes + count; vote++) {
            const Aspect *aspect = &source->aspects->rows[vote->aspect];
            Verdict tone = verdict_of(vote->tone);
            if (tone == UNCLEAR || !aspect->citable)
                continue;
            Topic **topic = &topics[2 * vote->aspect + (tone == PRAISE)];
            *topic = *topic ? *topic : topic_new(aspect->name, vote->aspect, tone);
            Passage passage = passage_of_vote(source->mentions, set.rows[r], *vote);
            g_array_append_val((*topic)->passages, passage);
        }
    }
    return topics;
}

/* Traits */

typedef struct {
    Topic *topic;
    Passage passage;
} TraitHit;

typedef struct {
    const TopicSource *source;
    RowSet set;
    const GPtrArray *traits;
    const PhraseFinder *finder;
    GArray **hits; /* Of TraitHit, for each chunk. */
} TraitCount;

static void add_hits(const TraitCount *job, uint32_t row, const GArray *matches, GArray *hits)
{
    double said[MOST_SOUGHT_PHRASES] = {0};
    const PhraseMatch *all = (const PhraseMatch *)matches->data;
    for (size_t m = 0; m < matches->len; m++)
        said[all[m].phrase] += tone_around(job->source->mentions, row, all[m].span);
    uint32_t seen = 0;
    for (size_t m = 0; m < matches->len; m++) {
        uint32_t phrase = all[m].phrase;
        TraitHit hit = {job->traits->pdata[phrase], {row, all[m].span, NO_STRING}};
        Verdict tone = trait_verdict(job->source->reviews->rows[row].rating, said[phrase]);
        if (!(seen >> phrase & 1) && (hit.topic->tone == tone || hit.topic->tone == UNCLEAR))
            g_array_append_val(hits, hit);
        seen |= 1u << phrase;
    }
}

static void find_hits(void *context, size_t begin, size_t end, int worker G_GNUC_UNUSED)
{
    const TraitCount *job = context;
    g_autoptr(GArray) matches = g_array_new(false, false, sizeof(PhraseMatch));
    GArray *hits = job->hits[begin / ROWS_AT_ONCE] = g_array_new(false, false, sizeof(TraitHit));
    for (const uint32_t *row = job->set.rows + begin; row < job->set.rows + end; row++) {
        phrase_finder_find(job->finder, job->source->reviews->rows[*row].text, matches);
        if (matches->len)
            add_hits(job, *row, matches, hits);
    }
}

static void count_traits(const TopicSource *source, RowSet set, const GPtrArray *traits)
{
    const char *names[MOST_SOUGHT_PHRASES + 1] = {0};
    for (size_t t = 0; t < traits->len; t++)
        names[t] = ((const Topic *)traits->pdata[t])->name;
    g_autoptr(PhraseFinder) finder = phrase_finder_new(names);
    size_t chunks = parallel_chunks(set.count, ROWS_AT_ONCE);
    g_autofree GArray **hits = g_new(GArray *, chunks);
    parallel_for(source->threads, set.count, ROWS_AT_ONCE, find_hits,
                 &(TraitCount){source, set, traits, finder, hits});
    for (size_t c = 0; c < chunks; c++) {
        for (size_t h = 0; h < hits[c]->len; h++) {
            const TraitHit *hit = &g_array_index(hits[c], TraitHit, h);
            g_array_append_val(hit->topic->passages, hit->passage);
        }
        g_array_unref(hits[c]);
    }
}

/* A trait takes the place of the aspect that is spelled like it only if it is in more reviews: then
 * many name it with no word of opinion. */
static bool is_kept_beside_namesake(const Topic *trait, const Aspects *aspects, Topic **of_aspects)
{
    uint16_t aspect = topic_aspect(aspects, trait->name);
    if (aspect == NO_ASPECT || trait->tone == UNCLEAR)
        return true;
    Topic **namesake = &of_aspects[2 * aspect + (trait->tone == PRAISE)];
    if (*namesake && trait->passages->len < 1.15 * (*namesake)->passages->len + 2 * SEVERAL_PEOPLE)
        return false;
    g_clear_pointer(namesake, topic_free);
    return true;
}

/* The order */

/* The stars that its reviews lie below `par` for a complaint, or above 3 for praise, and a little
 * for each review, so that what costs no stars is ordered by its count. */
static double importance_of(const Topic *topic, const Reviews *reviews, double par)
{
    double stars = 0;
    for (size_t p = 0; p < topic->passages->len; p++) {
        double rating = reviews->rows[topic_passage(topic, p)->row].rating;
        stars += topic->tone == FAULT ? par - rating : rating - 3;
    }
    double sum = fmax(stars, 0) + 0.1 * topic->passages->len;
    return topic->aspect == NO_ASPECT && topic->tone == FAULT ? TRAIT_BONUS * sum : sum;
}

static int by_importance(const void *a, const void *b)
{
    const Topic *left = *(Topic *const *)a, *right = *(Topic *const *)b;
    if (left->importance != right->importance)
        return left->importance < right->importance ? 1 : -1;
    return strcmp(left->name, right->name);
}

static size_t shared_passages(const Topic *a, const Topic *b)
{
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < a->passages->len && j < b->passages->len;) {
        const Passage *left = topic_passage(a, i), *right = topic_passage(b, j);
        shared += left->row == right->row && left->span.start < right->span.end &&
                  right->span.start < left->span.end;
        i += left->row <= right->row;
        j += right->row <= left->row;
    }
    return shared;
}

/* "Stale chunks" is a wording of "chunks", but "palm oil" is not one of "oil". */
static bool is_wording_of(const Topic *trait, const Topic *other)
{
    if (!strstr(trait->name, other->name))
        return false;
    g_autoptr(Words) words = words_new();
    words_read(words, trait->name, strlen(trait->name));
    return word_can_be(words->first, ADJECTIVE) || other->importance > trait->importance;
}

/* Two forms of one verb find the same passages. */
static bool repeats(const Topic *trait, const Topic *other)
{
    return other->aspect == NO_ASPECT && by_importance(&other, &trait) < 0;
}

/* "Rude" adds nothing to "staff", unless it is most of what is said of them. */
static bool is_detail_of(const Topic *trait, const Topic *other)
{
    double count = trait->passages->len, whole = other->passages->len;
    return trait != other && trait->aspect == NO_ASPECT && trait->tone == other->tone &&
           (2 * count < whole || repeats(trait, other) ||
            (count < 1.3 * whole && is_wording_of(trait, other))) &&
           (double)shared_passages(trait, other) >= 0.5 * count;
}

static void order_topics(GPtrArray *topics, const Reviews *reviews, RowSet set)
{
    /* Where all reviews are bad, no complaint would lie below their mean. */
    RatingTotals all = rating_totals_of(reviews, set);
    double par = fmax(all.sum / fmax(all.count, 1), 4);
    for (size_t t = 0; t < topics->len; t++)
        ((Topic *)topics->pdata[t])->importance = importance_of(topics->pdata[t], reviews, par);
    g_ptr_array_sort(topics, by_importance);
    for (size_t t = topics->len; t-- > 0;) {
        bool detail = false;
        for (size_t other = 0; other < topics->len && !detail; other++)
            detail = is_detail_of(topics->pdata[t], topics->pdata[other]);
        if (detail)
            g_ptr_array_remove_index(topics, t);
    }
}

GPtrArray *topics_raised(const TopicSource *source, RowSet set, TraitSearch search,
                         fire_error **err)
{
    g_autoptr(GPtrArray) topics = g_ptr_array_new_with_free_func((GDestroyNotify)topic_free);
    if (!trait_topics_find(source, set, search, topics, err))
        return NULL;
    if (topics->len)
        count_traits(source, set, topics);

    g_autofree Topic **of_aspects = count_aspects(source, set);
    for (size_t t = topics->len; t-- > 0;) {
        Topic *trait = topics->pdata[t];
        if (trait->passages->len < SEVERAL_PEOPLE ||
            !is_kept_beside_namesake(trait, source->aspects, of_aspects))
            g_ptr_array_remove_index(topics, t);
    }
    for (size_t a = 0; a < 2 * source->aspects->count; a++)
        if (of_aspects[a])
            g_ptr_array_add(topics, of_aspects[a]);
    order_topics(topics, source->reviews, set);
    return g_steal_pointer(&topics);
}

bool topics_add_around(const TopicSource *source, RowSet set, RowSet near, int64_t time,
                       GPtrArray *topics, fire_error **err)
{
    g_autoptr(GPtrArray) traits = g_ptr_array_new_with_free_func((GDestroyNotify)topic_free);
    if (!trait_topics_around(source, near, time, traits, err))
        return false;
    count_traits(source, set, traits);
    g_ptr_array_extend_and_steal(topics, g_steal_pointer(&traits));
    return true;
}
