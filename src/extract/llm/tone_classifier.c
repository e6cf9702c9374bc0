/* A sample has too few tones to teach every word, so each word starts from the ratings of the
 * training reviews that have it. Pairs of words stand in for a grammar of negation. */
#include "extract/llm/tone_classifier.h"

#include "base/random.h"

#include <math.h>

enum { MOST_RATED_REVIEWS = 30000, FEWEST_OCCURRENCES = 3, EPOCHS = 8 };

static const float RATING_SHRINKAGE = 20, HALF_REACH = 4;
static const float SIGNAL_RATE = 0.02f, WORD_RATE = 0.1f;

/* The word at `place`, and the pair that it ends. */
static size_t keys_at(const GArray *terms, size_t place, uint64_t keys[2])
{
    const Term *term = passage_term(terms, place);
    keys[0] = term->key;
    if (place == term->first)
        return 1;
    keys[1] = hash_number(term[-1].key, term->key);
    return 2;
}

static float nearness(size_t place, size_t other)
{
    return 1 / (1 + fabsf((float)place - (float)other) / HALF_REACH);
}

float tone_of_review(const Student *student, const GArray *terms)
{
    float sum = 0;
    for (size_t t = 0; t < terms->len; t++) {
        const ToneWeight *weight = hash_index_find(student->weights, passage_term(terms, t)->key);
        sum += weight ? weight->rating : 0;
    }
    return tanhf(sum / sqrtf((float)terms->len + 1));
}

static float log_odds(const Student *student, const GArray *terms, size_t place, float mood,
                      float signals[TONE_SIGNALS])
{
    float odds = 0;
    signals[TONE_BIAS] = 1;
    signals[TONE_RATINGS_ALL] = mood;
    signals[TONE_RATINGS_NEAR] = signals[TONE_ENGLISH] = 0;

    const Term *cue = passage_term(terms, place);
    for (size_t t = cue->first; t < cue->end; t++) {
        float near = nearness(place, t);
        signals[TONE_ENGLISH] += near * passage_term(terms, t)->english_tone;
        uint64_t keys[2];
        for (size_t k = keys_at(terms, t, keys); k-- > 0;) {
            const ToneWeight *weight = hash_index_find(student->weights, keys[k]);
            signals[TONE_RATINGS_NEAR] += weight ? near * weight->rating : 0;
            odds += weight ? near * weight->own : 0;
        }
    }
    for (size_t s = 0; s < TONE_SIGNALS; s++)
        odds += student->signals[s] * signals[s];
    return odds;
}

float tone_at(const Student *student, const GArray *terms, size_t place, float mood)
{
    float signals[TONE_SIGNALS];
    float tone = tanhf(log_odds(student, terms, place, mood, signals) / 2);
    return isnan(tone) ? 0 : tone; /* The weights may come from a damaged file. */
}

/* Learning from ratings */

typedef struct {
    float ratings;
    uint32_t count;
} RatingTotals;

static void tally_review(HashIndex *tallies, const GArray *terms, float rating)
{
    for (size_t t = 0; t < terms->len; t++) {
        uint64_t keys[2];
        for (size_t k = keys_at(terms, t, keys); k-- > 0;) {
            RatingTotals *tally = hash_index_enter(tallies, keys[k]);
            tally->ratings += rating;
            tally->count++;
        }
    }
}

static void learn_from_ratings(Student *student, const Reviews *reviews, GArray *terms)
{
    g_autoptr(HashIndex) tallies = hash_index_new(sizeof(RatingTotals));
    size_t stride = reviews_count_part(reviews, PART_TRAIN) / MOST_RATED_REVIEWS + 1, seen = 0;
    double ratings = 0, words = 0;
    for (const Review *review = reviews->rows; review < reviews->rows + reviews->count; review++) {
        if (review->part != PART_TRAIN || seen++ % stride != 0)
            continue;
        passage_read(terms, review->text);
        tally_review(tallies, terms, review->rating);
        ratings += (double)review->rating * terms->len;
        words += terms->len;
    }

    for (size_t k = 0; k < hash_index_count(tallies); k++) {
        const RatingTotals *tally = hash_index_row(tallies, k);
        if (tally->count >= FEWEST_OCCURRENCES)
            ((ToneWeight *)hash_index_enter(student->weights, hash_index_key(tallies, k)))->rating =
                (tally->ratings - ratings / words * tally->count) /
                (tally->count + RATING_SHRINKAGE);
    }
}

/* Learning from the LLM */

/* The quote's best cue, or else its middle word; the number of terms if it has no word. */
static size_t place_of(const Student *student, const GArray *terms, const Mention *mention)
{
    size_t best = terms->len;
    float most = -1;
    for (size_t t = 0; t < terms->len; t++) {
        const Term *term = passage_term(terms, t);
        const Cue *cue = hash_index_find(student->cues, term->key);
        bool early = term->span.start <= mention->start + mention->length / 2;
        float worth = cue ? cue->precision : early ? 0 : -1;
        if (term_is_within(term, mention->start, mention->length) && worth >= most) {
            best = t;
            most = worth;
        }
    }
    return best;
}

static void descend(Student *student, const GArray *terms, size_t place, float mood, float tone,
                    float pace)
{
    float signals[TONE_SIGNALS];
    float miss = pace * (tone - tanhf(log_odds(student, terms, place, mood, signals) / 2));
    for (size_t s = 0; s < TONE_SIGNALS; s++)
        student->signals[s] += SIGNAL_RATE * miss * signals[s];

    const Term *cue = passage_term(terms, place);
    for (size_t t = cue->first; t < cue->end; t++) {
        uint64_t keys[2];
        for (size_t k = keys_at(terms, t, keys); k-- > 0;) {
            ToneWeight *weight =
                hash_index_row(student->weights, hash_index_number(student->weights, keys[k]));
            if (weight)
                weight->own += WORD_RATE * miss * nearness(place, t);
        }
    }
}

void tone_classifier_learn(Student *student, const Lesson *lesson)
{
    g_autoptr(GArray) terms = passage_new();
    learn_from_ratings(student, lesson->reviews, terms);
    student->signals[TONE_RATINGS_NEAR] = 1;

    const Mentions *mentions = lesson->mentions;
    for (int epoch = 1; epoch <= EPOCHS; epoch++)
        for (size_t i = 0; i < lesson->rows->len; i++) {
            uint32_t row = g_array_index(lesson->rows, uint32_t, i);
            passage_read(terms, lesson->reviews->rows[row].text);
            float mood = tone_of_review(student, terms);
            for (size_t m = mentions->first[row]; m < mentions->first[row + 1]; m++) {
                size_t place = place_of(student, terms, &mentions->rows[m]);
                if (place < terms->len)
                    descend(student, terms, place, mood, mentions->rows[m].tone, 1.0f / epoch);
            }
        }
}
