/* A word is a cue for a topic if
 *
 *     (times the LLM quoted it for the topic + 2 prior) / (times that the LLM read it + 2)
 *
 * is well above the topic's share of all words. The prior, for the topic nearest the word, is how
 * well words as near did in the lesson. So the encoder brings in words that the sample lacks,
 * whatever its scale of cosines. */
#include "extract/llm/cues.h"

#include "base/random.h"

enum { MOST_WORDS = 6000, MOST_COUNTED_REVIEWS = 30000, COSINE_BANDS = 10, ANY_WORD = 0 };

static const float PRIOR_WEIGHT = 2, LEAST_LIFT = 0.35f, LEAST_WORDING_SHARE = 0.6f;

typedef struct {
    uint32_t topic; /* The nearest. */
    uint32_t band;  /* Of its cosine. */
} Neighbour;

struct Vocabulary {
    HashIndex *neighbours;
};

/* The vocabulary */

typedef struct {
    uint64_t key;
    const char *text;
    uint32_t length, count;
} Spelling;

static int commonest_first(const void *left, const void *right)
{
    const Spelling *a = left, *b = right;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                                : (a->key > b->key) - (a->key < b->key);
}

static GArray *commonest_words(const Reviews *reviews)
{
    g_autoptr(HashIndex) spellings = hash_index_new(sizeof(Spelling));
    g_autoptr(GArray) terms = passage_new();
    size_t stride = reviews_count_part(reviews, PART_TRAIN) / MOST_COUNTED_REVIEWS + 1, seen = 0;
    for (const Review *review = reviews->rows; review < reviews->rows + reviews->count; review++) {
        if (review->part != PART_TRAIN || seen++ % stride != 0)
            continue;
        passage_read(terms, review->text);
        for (size_t t = 0; t < terms->len; t++) {
            const Term *term = passage_term(terms, t);
            Spelling *spelling = hash_index_enter(spellings, term->key);
            *spelling = (Spelling){term->key, review->text + term->span.start,
                                   term->span.end - term->span.start, spelling->count + 1};
        }
    }

    GArray *words = g_array_new(FALSE, FALSE, sizeof(Spelling));
    for (size_t s = 0; s < hash_index_count(spellings); s++)
        if (((const Spelling *)hash_index_row(spellings, s))->count >= FEWEST_USES)
            g_array_append_vals(words, hash_index_row(spellings, s), 1);
    g_array_sort(words, commonest_first);
    return g_array_set_size(words, MIN(words->len, MOST_WORDS));
}

Vocabulary *vocabulary_new(const Reviews *reviews, const Topics *topics, Encoder *encoder,
                           fire_error **err)
{
    g_autoptr(Vocabulary) vocabulary = g_new(Vocabulary, 1);
    vocabulary->neighbours = hash_index_new(sizeof(Neighbour));
    g_autoptr(GArray) words = commonest_words(reviews);
    if (words->len == 0 || string_table_count(topics->names) == 0)
        return g_steal_pointer(&vocabulary);

    const Spelling *spellings = (const Spelling *)words->data;
    g_auto(GStrv) texts = g_new0(char *, words->len + 1);
    for (size_t w = 0; w < words->len; w++)
        texts[w] = g_utf8_strdown(spellings[w].text, spellings[w].length);
    size_t width;
    g_autofree float *vectors =
        encoder_embed(encoder, (const char *const *)texts, words->len, &width, err);
    if (!vectors)
        return NULL;

    for (size_t w = 0; w < words->len; w++) {
        float cosine;
        uint32_t topic = topics_nearest(topics, vectors + w * width, &cosine);
        *(Neighbour *)hash_index_enter(vocabulary->neighbours, spellings[w].key) =
            (Neighbour){topic, CLAMP((int)(cosine * COSINE_BANDS), 0, COSINE_BANDS - 1)};
    }
    return g_steal_pointer(&vocabulary);
}

void vocabulary_free(Vocabulary *vocabulary)
{
    if (!vocabulary)
        return;
    hash_index_free(vocabulary->neighbours);
    g_free(vocabulary);
}

/* Counting */

/* How often each value came with each subject, and which came most. */
typedef struct {
    HashIndex *subjects; /* Of Leader. */
    HashIndex *pairs;    /* Of uint32_t. */
} Poll;

typedef struct {
    uint32_t value, votes, total;
} Leader;

static Poll poll_open(void)
{
    return (Poll){hash_index_new(sizeof(Leader)), hash_index_new(sizeof(uint32_t))};
}

static void poll_clear(Poll *poll)
{
    hash_index_free(poll->subjects);
    hash_index_free(poll->pairs);
}

/* A vote for NO_STRING counts only in the total. */
static void poll_vote(Poll *poll, uint64_t subject, uint32_t value)
{
    Leader *leader = hash_index_enter(poll->subjects, subject);
    leader->total++;
    if (value == NO_STRING)
        return;
    uint32_t votes = ++*(uint32_t *)hash_index_enter(poll->pairs, hash_number(subject, value));
    if (votes > leader->votes)
        *leader = (Leader){value, votes, leader->total};
}

static Leader poll_leader(const Poll *poll, uint64_t subject)
{
    const Leader *leader = hash_index_find(poll->subjects, subject);
    return leader ? *leader : (Leader){0};
}

static uint32_t poll_votes(const Poll *poll, uint64_t subject, uint32_t value)
{
    const uint32_t *votes = hash_index_find(poll->pairs, hash_number(subject, value));
    return votes ? *votes : 0;
}

typedef struct {
    Poll topics;   /* By word. */
    Poll features; /* By wording_key. */
    Poll needs;    /* By topic. */
} Polls;

static void poll_term(Polls *polls, const Term *term, const Mention *first, const Mention *end,
                      const Topics *topics)
{
    /* Where quotes overlap, the shortest says most about the word. */
    const Mention *quoting = NULL;
    for (const Mention *mention = first; mention < end; mention++)
        if (term_is_within(term, mention->start, mention->length) &&
            (!quoting || mention->length < quoting->length))
            quoting = mention;

    uint32_t topic = quoting ? topics->of_phrase[quoting->topic] : NO_STRING;
    poll_vote(&polls->topics, term->key, topic);
    poll_vote(&polls->topics, ANY_WORD, topic);
    if (topic != NO_STRING && quoting->tone != 0)
        poll_vote(&polls->features, wording_key(term->key, topic, quoting->tone), quoting->feature);
}

static void poll_lesson(Polls *polls, const Lesson *lesson, const Topics *topics)
{
    g_autoptr(GArray) terms = passage_new();
    const Mentions *mentions = lesson->mentions;
    for (size_t i = 0; i < lesson->rows->len; i++) {
        uint32_t row = g_array_index(lesson->rows, uint32_t, i);
        const Mention *first = mentions->rows + mentions->first[row];
        const Mention *end = mentions->rows + mentions->first[row + 1];
        passage_read(terms, lesson->reviews->rows[row].text);
        for (size_t t = 0; t < terms->len; t++)
            poll_term(polls, passage_term(terms, t), first, end, topics);
        for (const Mention *mention = first; mention < end; mention++)
            poll_vote(&polls->needs, topics->of_phrase[mention->topic], mention->need);
    }
}

/* Deciding */

/* Each word that the LLM read counts once in its band, or "the" would outweigh the rest. */
static void find_priors(const Vocabulary *vocabulary, const Poll *poll, float priors[COSINE_BANDS])
{
    float words[COSINE_BANDS] = {0};
    for (size_t w = 0; w < hash_index_count(vocabulary->neighbours); w++) {
        uint64_t word = hash_index_key(vocabulary->neighbours, w);
        const Neighbour *near = hash_index_row(vocabulary->neighbours, w);
        uint32_t read = poll_leader(poll, word).total;
        if (read > 0) {
            priors[near->band] += (float)poll_votes(poll, word, near->topic) / (float)read;
            words[near->band]++;
        }
    }
    for (size_t band = 0; band < COSINE_BANDS; band++)
        priors[band] /= words[band] + 1;
}

static Cue best_cue(const Poll *poll, uint64_t word, const Neighbour *near, const float *priors)
{
    Leader leader = poll_leader(poll, word);
    float weight = (float)leader.total + PRIOR_WEIGHT;
    float quoted = (float)leader.votes / weight;
    float nearest =
        ((float)poll_votes(poll, word, near->topic) + PRIOR_WEIGHT * priors[near->band]) / weight;
    return quoted > nearest ? (Cue){leader.value, NO_STRING, quoted}
                            : (Cue){near->topic, NO_STRING, nearest};
}

static uint32_t adopt(Student *student, const Lesson *lesson, Leader leader)
{
    if (leader.votes < FEWEST_USES)
        return NO_STRING;
    return string_table_add(student->phrases,
                            string_table_text(lesson->mentions->phrases, leader.value));
}

static void choose_cues(Student *student, const Lesson *lesson, const Polls *polls,
                        const Vocabulary *vocabulary)
{
    float priors[COSINE_BANDS] = {0};
    find_priors(vocabulary, &polls->topics, priors);
    for (size_t w = 0; w < hash_index_count(vocabulary->neighbours); w++) {
        uint64_t word = hash_index_key(vocabulary->neighbours, w);
        Cue cue = best_cue(&polls->topics, word, hash_index_row(vocabulary->neighbours, w), priors);
        float chance = (float)poll_votes(&polls->topics, ANY_WORD, cue.topic) /
                       ((float)poll_leader(&polls->topics, ANY_WORD).total + 1);
        if (cue.precision < chance + LEAST_LIFT * (1 - chance))
            continue;
        cue.need = adopt(student, lesson, poll_leader(&polls->needs, cue.topic));
        *(Cue *)hash_index_enter(student->cues, word) = cue;
    }
}

static void choose_wordings(Student *student, const Lesson *lesson, const Poll *features)
{
    for (size_t s = 0; s < hash_index_count(features->subjects); s++) {
        const Leader *leader = hash_index_row(features->subjects, s);
        float share = (float)leader->votes / (float)leader->total;
        uint32_t feature =
            share < LEAST_WORDING_SHARE ? NO_STRING : adopt(student, lesson, *leader);
        if (feature != NO_STRING)
            *(Wording *)hash_index_enter(student->wordings, hash_index_key(features->subjects, s)) =
                (Wording){feature, share};
    }
}

void cues_learn(Student *student, const Lesson *lesson, const Topics *topics,
                const Vocabulary *vocabulary)
{
    /* Topics come first among the phrases, and so keep their numbers. */
    for (size_t t = 0; t < string_table_count(topics->names); t++)
        string_table_add(student->phrases, string_table_text(topics->names, t));

    Polls polls = {poll_open(), poll_open(), poll_open()};
    poll_lesson(&polls, lesson, topics);
    choose_cues(student, lesson, &polls, vocabulary);
    choose_wordings(student, lesson, &polls.features);
    poll_clear(&polls.topics);
    poll_clear(&polls.features);
    poll_clear(&polls.needs);
}
