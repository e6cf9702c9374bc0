/* A tone has three sources, each correcting the one before: the dictionary; the encoder's
 * good-to-bad axis, for words that are not listed; and a ridge regression of the ratings on each
 * review's mean tone, with a correction for every word, and for every word said of a noun:
 *
 *     rating = a + b * sum over opinions of (tone + word's + pair's) / (opinions + PADDING)
 *
 * The penalty is that of a normal prior on the corrections, so a few hundred reviews change little
 * and a million change much. */
#include "extract/builtin/tones.h"

#include "base/progress.h"
#include "extract/sparse.h"

#include <math.h>

enum { PADDING = 3, OWNER_PRIOR = 10, FEWEST_USES = 5, MOST_GUESSES = 3000, REPORT_EVERY = 4096 };
static const double CORRECTION_DEVIATION = 0.3, AXIS_PENALTY = 1, SMALLEST_CORRECTION = 0.05;
static const char STAGE[] = "learning words";

typedef struct {
    uint32_t uses;
    const char *spelling; /* Only of a word that is not listed. */
} Candidate;

typedef struct {
    uint32_t word, pair; /* Numbers of candidates; NO_KEY for none. */
    float tone, weight;  /* By the dictionary; and how much a correction counts. */
} Evidence;

typedef struct {
    HashIndex *candidates;
    GStringChunk *spellings;
    GArray *evidence; /* Of each review in turn, ... */
    GArray *ends;     /* ... up to these places. */
} QuestionSet;

static void survey_clear(QuestionSet *survey)
{
    hash_index_free(survey->candidates);
    g_string_chunk_free(survey->spellings);
    g_array_unref(survey->evidence);
    g_array_unref(survey->ends);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(QuestionSet, survey_clear)

static uint32_t count_use(QuestionSet *survey, uint64_t key)
{
    uint32_t number = hash_index_add(survey->candidates, key);
    ((Candidate *)hash_index_row(survey->candidates, number))->uses++;
    return number;
}

static void note_opinion(QuestionSet *survey, const Words *words, const Opinion *opinion)
{
    const Word *word = opinion->word;
    float weight = opinion->stance == STANCE_PLAIN    ? stance_strength(word)
                   : opinion->stance == STANCE_DENIED ? -0.8f
                                                      : 0;
    bool paired =
        word_is(word, ADJECTIVE | VERB) && opinion->target && word_is_part(opinion->target);
    Evidence evidence = {count_use(survey, opinion_word_key(opinion)),
                         paired ? count_use(survey, opinion_pair_key(opinion)) : NO_KEY,
                         lexicon_tone(NULL, opinion), weight};
    g_array_append_val(survey->evidence, evidence);

    Candidate *candidate = hash_index_row(survey->candidates, evidence.word);
    if (!candidate->spelling && word_is(word, ADJECTIVE | VERB) && !dictionary_find(word->key) &&
        word->meaning.tone == 0) {
        g_autoptr(GString) spelling = g_string_new(NULL);
        words_spell(words, word, spelling);
        candidate->spelling = g_string_chunk_insert(survey->spellings, spelling->str);
    }
}

static bool survey_sample(QuestionSet *survey, const Lexicon *lexicon, const Reviews *reviews,
                          const GArray *sample, const fire_options *options, fire_error **err)
{
    g_autoptr(Reading) reading = reading_new();
    for (size_t s = 0; s < sample->len; s++) {
        if (s % REPORT_EVERY == 0 && !progress_report(options, STAGE, s, sample->len, err))
            return false;
        /* Pros and cons come with every rating, so they say little about it. */
        const Review *review = &reviews->rows[g_array_index(sample, uint32_t, s)];
        lexicon_read(lexicon, review->text, review->pros, reading);
        for (size_t o = 0; o < reading->opinions->len; o++)
            note_opinion(survey, reading->words, &g_array_index(reading->opinions, Opinion, o));
        g_array_append_val(survey->ends, survey->evidence->len);
    }
    return true;
}

static int by_uses(const void *a, const void *b, void *candidates)
{
    const Candidate *left = hash_index_row(candidates, *(const uint32_t *)a);
    const Candidate *right = hash_index_row(candidates, *(const uint32_t *)b);
    return (left->uses < right->uses) - (left->uses > right->uses);
}

/* The numbers of the commonest candidates that are not listed. */
static GArray *unlisted_words(const QuestionSet *survey)
{
    GArray *numbers = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t c = 0; c < hash_index_count(survey->candidates); c++)
        if (((const Candidate *)hash_index_row(survey->candidates, c))->spelling)
            g_array_append_val(numbers, c);
    g_array_sort_with_data(numbers, by_uses, survey->candidates);
    return g_array_set_size(numbers, MIN(numbers->len, MOST_GUESSES));
}

/* The direction along which the listed words' vectors best give their tones. */
static double *find_axis(const GPtrArray *listed, const float *vectors, size_t width)
{
    g_autoptr(Sparse) matrix = sparse_new();
    g_autofree double *tones = g_new(double, listed->len);
    for (size_t w = 0; w < listed->len; w++) {
        const char *word = listed->pdata[w];
        tones[w] = dictionary_find(dictionary_key(word, strlen(word)))->tone;
        for (size_t d = 0; d < width; d++)
            sparse_add(matrix, d, vectors[w * width + d]);
        sparse_end_row(matrix);
    }
    return sparse_ridge(matrix, tones, width, AXIS_PENALTY);
}

/* Most unlisted words have no tone, and the axis is rough, so only its far ends count. */
static double guess_from(double position)
{
    return copysign(fmin(1.5 * fmax(fabs(position) - 0.3, 0), 0.8), position);
}

static bool guess_tones(const QuestionSet *survey, Encoder *encoder, double *tones,
                        fire_error **err)
{
    g_autoptr(GArray) unlisted = unlisted_words(survey);
    if (!unlisted->len)
        return true;
    const GPtrArray *listed = dictionary_toned_words();
    g_autoptr(GPtrArray) texts = g_ptr_array_copy((GPtrArray *)listed, NULL, NULL);
    for (size_t u = 0; u < unlisted->len; u++) {
        const Candidate *candidate =
            hash_index_row(survey->candidates, g_array_index(unlisted, uint32_t, u));
        g_ptr_array_add(texts, (char *)candidate->spelling);
    }
    size_t width = 0;
    g_autofree float *vectors =
        encoder_embed(encoder, (const char *const *)texts->pdata, texts->len, &width, err);
    if (!vectors)
        return false;

    g_autofree double *axis = find_axis(listed, vectors, width);
    for (size_t u = 0; u < unlisted->len; u++) {
        double position = 0;
        for (size_t d = 0; d < width; d++)
            position += axis[d] * vectors[(listed->len + u) * width + d];
        tones[g_array_index(unlisted, uint32_t, u)] = guess_from(position);
    }
    return true;
}

static void add_if_common(Sparse *matrix, const QuestionSet *survey, uint32_t number, float value)
{
    const Candidate *candidate = hash_index_row(survey->candidates, number);
    if (candidate && candidate->uses >= FEWEST_USES && value != 0)
        sparse_add(matrix, number, value);
}

/* Fills the rows, and each review's mean tone so far. */
static void lay_out_rows(const QuestionSet *survey, const double *tones, Sparse *matrix,
                         double *means)
{
    const Evidence *evidence = (const Evidence *)survey->evidence->data;
    size_t begin = 0;
    for (size_t s = 0; s < survey->ends->len; s++) {
        size_t end = g_array_index(survey->ends, uint32_t, s), toned = PADDING;
        for (size_t e = begin; e < end; e++)
            toned += evidence[e].tone != 0;
        for (size_t e = begin; e < end; e++) {
            means[s] += (evidence[e].tone + evidence[e].weight * tones[evidence[e].word]) / toned;
            add_if_common(matrix, survey, evidence[e].word, evidence[e].weight / toned);
            add_if_common(matrix, survey, evidence[e].pair, evidence[e].weight / toned);
        }
        sparse_end_row(matrix);
        begin = end;
    }
}

/* Turns the mean tones into what the ratings leave unexplained, in units of tone. Returns its
 * variance, or 0 if tones say nothing of these ratings. */
static double unexplained(const Reviews *reviews, const GArray *sample, double *means)
{
    double n = sample->len, x = 0, y = 0, xx = 0, xy = 0, variance = 0;
    for (size_t s = 0; s < sample->len; s++) {
        double rating = reviews->rows[g_array_index(sample, uint32_t, s)].rating;
        x += means[s] / n;
        y += rating / n;
        xx += means[s] * means[s] / n;
        xy += means[s] * rating / n;
    }
    double slope = (xy - x * y) / (xx - x * x);
    if (!(slope > 0.01 && slope < 1e3))
        return 0;
    for (size_t s = 0; s < sample->len; s++) {
        double rating = reviews->rows[g_array_index(sample, uint32_t, s)].rating;
        means[s] = (rating - y) / slope - (means[s] - x);
        variance += means[s] * means[s] / n;
    }
    return variance;
}

/* Words that only describe a well-liked kind of item, or a generous user's style, judge nothing.
 * So only what differs among the reviews of one item, and of one user, is left to explain. */
static void centre_by(bool user, const Reviews *reviews, const GArray *sample, double *targets)
{
    size_t owners = string_table_count(user ? reviews->users : reviews->items);
    g_autofree double *sums = g_new0(double, owners);
    g_autofree double *counts = g_new0(double, owners);
    for (int pass = 0; pass < 2; pass++)
        for (size_t s = 0; s < sample->len; s++) {
            const Review *review = &reviews->rows[g_array_index(sample, uint32_t, s)];
            uint32_t owner = user ? review->user : review->item;
            if (owner != NO_STRING && pass == 0) {
                sums[owner] += targets[s];
                counts[owner]++;
            } else if (owner != NO_STRING) {
                targets[s] -= sums[owner] / (counts[owner] + OWNER_PRIOR);
            }
        }
}

static void correct_by_ratings(const QuestionSet *survey, const Reviews *reviews,
                               const GArray *sample, double *tones)
{
    g_autoptr(Sparse) matrix = sparse_new();
    g_autofree double *targets = g_new0(double, sample->len);
    lay_out_rows(survey, tones, matrix, targets);
    double variance = unexplained(reviews, sample, targets);
    if (variance == 0)
        return;

    centre_by(false, reviews, sample, targets);
    centre_by(true, reviews, sample, targets);
    size_t count = hash_index_count(survey->candidates);
    g_autofree double *corrections = sparse_ridge(
        matrix, targets, count, variance / (CORRECTION_DEVIATION * CORRECTION_DEVIATION));
    for (size_t c = 0; c < count; c++)
        tones[c] += corrections[c];
}

bool word_tones_learn(Lexicon *lexicon, const Reviews *reviews, const GArray *sample,
                      Encoder *encoder, const fire_options *options, fire_error **err)
{
    g_auto(QuestionSet) survey = {hash_index_new(sizeof(Candidate)), g_string_chunk_new(4096),
                                  g_array_new(false, false, sizeof(Evidence)),
                                  g_array_new(false, false, sizeof(uint32_t))};
    if (!survey_sample(&survey, lexicon, reviews, sample, options, err))
        return false;

    g_autofree double *tones = g_new0(double, hash_index_count(survey.candidates));
    if (!guess_tones(&survey, encoder, tones, err))
        return false;
    correct_by_ratings(&survey, reviews, sample, tones);
    for (uint32_t c = 0; c < hash_index_count(survey.candidates); c++)
        if (fabs(tones[c]) >= SMALLEST_CORRECTION)
            *(float *)hash_index_enter(lexicon->tones, hash_index_key(survey.candidates, c)) =
                (float)tones[c];
    return progress_report(options, STAGE, sample->len, sample->len, err);
}
