/* Average linkage, on three signs that two topics are one thing.
 *
 * The encoder alone finds "pool" as near to "beach" as "palate" is to "mouthfeel". But synonyms are
 * also described by the same words. So are "room" and "bathroom"; but people judge both of those in
 * one review, whereas of two synonyms they pick one.
 *
 * Topics of one entry in the thesaurus start as one group, and like spelling counts as a sign too.
 *
 * It costs count^2 memory and count^3 time, so it is for a few hundred topics. */
#include "aspects/synonyms.h"

#include "aspects/thesaurus.h"
#include "aspects/vectors.h"
#include "base/memory.h"
#include "text/english.h"

enum { BUCKETS = 1024, MOST_IN_REVIEW = 64 };
static const float ALIKE = 0.72f, DESCRIPTION_WEIGHT = 0.45f, COOCCURRENCE_WEIGHT = 0.25f;
static const float SPELLING_WEIGHT = 0.15f;

/* Priors, in mentions and in pairs of them, which keep rare topics to the encoder's verdict. */
static const float DESCRIPTION_PRIOR = 2, COOCCURRENCE_PRIOR = 10;

typedef struct {
    size_t count;
    float *mentions;   /* For each group; 0 if it is none, or once it is merged into another. */
    float *similarity; /* [count][count] */
} Groups;

/* The bucket of the word that a feature says of its topic, or BUCKETS if it says only how good. */
static uint16_t description_bucket(const char *feature, Words *words)
{
    words_read(words, feature, strlen(feature));
    const Word *word = words->first;
    if (word + 1 < words->end && word_can_be(word, ADVERB) && !word_can_be(word, ADJECTIVE))
        word++;
    return word_has(word, GENERIC | LACKS) ? BUCKETS : word->key % BUCKETS;
}

static void count_descriptions(const Lemmas *lemmas, MentionIterator walk, uint16_t *bucket_of,
                               float *counts)
{
    g_autoptr(Words) words = words_new();
    while (mention_next(&walk)) {
        const Lemma *lemma = mention_lemma(lemmas, walk.mention, SIDE_TOPIC);
        uint32_t feature = walk.mention->feature;
        if (!lemma || lemma->group == NO_KEY || feature == NO_STRING)
            continue;
        if (!bucket_of[feature])
            bucket_of[feature] =
                1 + description_bucket(string_table_text(walk.mentions->phrases, feature), words);
        if (bucket_of[feature] <= BUCKETS)
            counts[lemma->group * BUCKETS + bucket_of[feature] - 1]++;
    }
}

/* Roots of shares, as in Hellinger's distance. */
static void weigh_descriptions(float *counts)
{
    float total = DESCRIPTION_PRIOR;
    for (size_t b = 0; b < BUCKETS; b++)
        total += counts[b];
    for (size_t b = 0; b < BUCKETS; b++)
        counts[b] = sqrtf(counts[b] / total);
}

/* Counts the reviews that judge each two topics, the later topic first. */
static void count_cooccurrence(const Lemmas *lemmas, MentionIterator walk, size_t count,
                               float *together)
{
    uint32_t seen[MOST_IN_REVIEW];
    for (size_t review = SIZE_MAX, known = 0; mention_next(&walk); review = walk.review) {
        const Lemma *lemma = mention_lemma(lemmas, walk.mention, SIDE_TOPIC);
        known = walk.review == review ? known : 0;
        bool fresh = lemma && lemma->group != NO_KEY && known < MOST_IN_REVIEW;
        for (size_t s = 0; fresh && s < known; s++)
            fresh = seen[s] != lemma->group;
        for (size_t s = 0; fresh && s < known; s++)
            together[MAX(seen[s], lemma->group) * count + MIN(seen[s], lemma->group)]++;
        if (fresh)
            seen[known++] = lemma->group;
    }
}

/* Two main topics that meet about as often as chance has it are two things, beyond doubt. */
static bool are_two_things(float together, float chance, float lesser_share)
{
    return lesser_share >= 0.01f && together >= 3 * COOCCURRENCE_PRIOR && together >= 0.8f * chance;
}

/* Turns those counts into the logarithm of their ratio to chance, or infinity for two things. */
static void weigh_cooccurrence(float *together, size_t count)
{
    g_autofree float *sums = g_new0(float, count);
    float total = 1;
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a; b++) {
            sums[a] += together[a * count + b];
            sums[b] += together[a * count + b];
            total += 2 * together[a * count + b];
        }

    /* A topic is never paired with itself, so the others share that part. */
    float apart = 1;
    for (size_t a = 0; a < count; a++)
        apart -= powf(sums[a] / total, 2);
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a; b++) {
            float chance = apart * sums[a] * sums[b] / MAX(total - sums[a] - sums[b], total / 2);
            float *met = &together[a * count + b];
            *met = are_two_things(*met, chance, MIN(sums[a], sums[b]) / total)
                       ? INFINITY
                       : logf((*met + COOCCURRENCE_PRIOR) / (chance + COOCCURRENCE_PRIOR));
        }
}

static float similarity_of(float cosine, float described, float cooccurrence)
{
    if (isinf(cooccurrence))
        return cosine;
    /* Half the words for one thing suit any other; only near agreement says much. */
    return cosine + DESCRIPTION_WEIGHT * powf(described, 3) -
           COOCCURRENCE_WEIGHT * CLAMP(cooccurrence, -0.3f, 1);
}

/* "Sauce" and "pasta sauce", or "sound" and "sound quality". */
static bool is_part_of_compound(const char *noun, const char *compound)
{
    const char *space = strrchr(compound, ' ');
    if (!space)
        return false;
    size_t length = strlen(noun) - g_str_has_suffix(noun, "s");
    const Meaning *head = text_meaning(space + 1);
    const char *named = head && head->traits & ATTRIBUTE ? compound : space + 1;
    return strncmp(named, noun, length) == 0 && strcspn(named + length, " ") <= 1;
}

/* They differ in their endings, as "lace" and "lacing" do, or in one letter of many. */
static bool share_a_root(const char *a, const char *b)
{
    size_t shorter = MIN(strlen(a), strlen(b)), longer = MAX(strlen(a), strlen(b));
    size_t start = 0, end = 0;
    while (start < shorter && a[start] == b[start])
        start++;
    while (start + end < shorter && a[strlen(a) - 1 - end] == b[strlen(b) - 1 - end])
        end++;
    bool inflected = shorter >= 4 && start + 1 >= shorter && !strchr(a, ' ') && !strchr(b, ' ');
    return inflected || (longer >= 7 && start + end + 1 >= longer);
}

static float spelling_likeness(const char *a, const char *b)
{
    return share_a_root(a, b) || is_part_of_compound(a, b) || is_part_of_compound(b, a)
               ? SPELLING_WEIGHT
               : 0;
}

static bool measure_similarity(const Lemmas *lemmas, MentionIterator walk, Groups *groups,
                               fire_error **err)
{
    size_t count = groups->count;
    g_autofree float *descriptions = try_new(float, count *BUCKETS, err);
    g_autofree uint16_t *bucket_of =
        try_new(uint16_t, string_table_count(walk.mentions->phrases), err);
    if (!descriptions || !bucket_of)
        return false;

    float *similarity = groups->similarity;
    count_descriptions(lemmas, walk, bucket_of, descriptions);
    count_cooccurrence(lemmas, walk, count, similarity);
    weigh_cooccurrence(similarity, count);
    for (size_t a = 0; a < count; a++) {
        weigh_descriptions(descriptions + a * BUCKETS);
        for (size_t b = 0; b < a; b++) {
            float cosine = vector_dot(lemma_vector(lemmas, &lemmas->rows[a]),
                                      lemma_vector(lemmas, &lemmas->rows[b]), lemmas->width);
            cosine += spelling_likeness(lemmas->rows[a].text, lemmas->rows[b].text);
            float described =
                vector_dot(descriptions + a * BUCKETS, descriptions + b * BUCKETS, BUCKETS);
            similarity[a * count + b] = similarity_of(cosine, described, similarity[a * count + b]);
            similarity[b * count + a] = similarity[a * count + b];
        }
    }
    return true;
}

static bool find_most_similar(const Groups *groups, size_t *first, size_t *second)
{
    float best = ALIKE;
    for (size_t a = 0; a < groups->count; a++)
        for (size_t b = 0; b < a && groups->mentions[a] > 0; b++)
            if (groups->mentions[b] > 0 && groups->similarity[a * groups->count + b] > best) {
                best = groups->similarity[a * groups->count + b];
                *first = b;
                *second = a;
            }
    return best > ALIKE;
}

static void merge(Groups *groups, size_t kept, size_t gone)
{
    size_t count = groups->count;
    float *similarity = groups->similarity;
    float share = groups->mentions[gone] / (groups->mentions[kept] + groups->mentions[gone]);
    for (size_t g = 0; g < count; g++) {
        similarity[kept * count + g] +=
            share * (similarity[gone * count + g] - similarity[kept * count + g]);
        similarity[g * count + kept] = similarity[kept * count + g];
    }
    groups->mentions[kept] += groups->mentions[gone];
    groups->mentions[gone] = 0;
}

/* A group has the number of its commonest solid topic, whose vector stands for it. */
static void start_groups(Lemmas *lemmas, Groups *groups)
{
    g_autoptr(GHashTable) founders = g_hash_table_new(NULL, NULL);
    for (size_t t = 0; t < groups->count; t++) {
        Lemma *lemma = &lemmas->rows[t];
        void *entry = GUINT_TO_POINTER(thesaurus_entry(lemma->key));
        if (lemma->kind != TOPIC_SOLID || g_hash_table_contains(founders, entry))
            continue;
        lemma->group = t;
        if (entry)
            g_hash_table_insert(founders, entry, lemma);
    }
    for (Lemma *lemma = lemmas->rows; lemma < lemmas->rows + lemmas->count; lemma++) {
        const Lemma *founder =
            g_hash_table_lookup(founders, GUINT_TO_POINTER(thesaurus_entry(lemma->key)));
        if (founder && lemma->kind != TOPIC_WHOLE)
            lemma->group = founder->group;
        if (lemma->group != NO_KEY)
            groups->mentions[lemma->group] += (float)lemma->mentions;
    }
}

bool synonyms_merge(Lemmas *lemmas, size_t count, MentionIterator walk, fire_error **err)
{
    g_autofree float *mentions = try_new(float, count, err);
    g_autofree float *similarity = try_new(float, count *count, err);
    Groups groups = {count, mentions, similarity};
    if (!mentions || !similarity)
        return false;
    start_groups(lemmas, &groups);
    if (!measure_similarity(lemmas, walk, &groups, err))
        return false;

    for (size_t kept = 0, gone = 0; find_most_similar(&groups, &kept, &gone);) {
        merge(&groups, kept, gone);
        for (size_t t = 0; t < lemmas->count; t++)
            if (lemmas->rows[t].group == gone)
                lemmas->rows[t].group = kept;
    }
    return true;
}
