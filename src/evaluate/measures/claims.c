#include "evaluate/measures/claims.h"

#include "base/memory.h"
#include "evaluate/report/report.h"
#include "text/words.h"

enum { LONGEST_TOPIC = 3 };

/* The held-out review's vote on the claim's aspect; with no mentions if it has none. */
static Vote vote_on(const EvalData *data, const Sentence *sentence, const Claim *claim, Owner owner)
{
    Vote votes[MAX_ASPECTS];
    size_t count = claim->of[owner] ? votes_of(data->mentions, sentence->row, owner, votes) : 0;
    for (size_t v = 0; v < count; v++)
        if (votes[v].aspect == claim->aspect)
            return votes[v];
    return (Vote){0};
}

static bool any_aligned(const EvalData *data, const Sentence *sentence, size_t claims, Owner owner)
{
    for (size_t c = 0; c < MIN(claims, sentence->claim_count); c++)
        if (vote_on(data, sentence, &sentence->claims[c], owner).mentions > 0)
            return true;
    return false;
}

void claims_align(Sentences *sentences, const EvalData *data)
{
    for (size_t s = 0; s < sentences->count; s++) {
        Sentence *sentence = &sentences->rows[s];
        sentence->checks[NEED_ALIGNED] = any_aligned(data, sentence, MOST_CLAIMS, OWNER_USER);
        sentence->checks[FEATURE_ALIGNED] = any_aligned(data, sentence, MOST_CLAIMS, OWNER_ITEM);
    }
}

/* One row's claims that its review puts to the test. Rows, not claims, are what is resampled. */
typedef struct {
    double tested, right, guessed, tested_reasons, right_reasons;
} Score;

static Score score_claims(const EvalData *data, const Sentence *sentence)
{
    const Profile *item =
        profiles_get(data->corpus_explainer->items, data->reviews->rows[sentence->row].item);
    Verdict guess = item && item->rating_sum > data->mean_rating * item->reviews ? PRAISE : FAULT;

    Score score = {0};
    for (size_t c = 0; c < sentence->claim_count; c++) {
        const Claim *claim = &sentence->claims[c];
        Verdict truth = verdict_of(vote_on(data, sentence, claim, OWNER_ITEM).tone);
        if (truth == UNCLEAR || claim->tone == UNCLEAR)
            continue;
        score.tested++;
        score.right += claim->tone == truth;
        score.guessed += guess == truth;
        score.tested_reasons += claim->reason;
        score.right_reasons += claim->reason && claim->tone == truth;
    }
    return score;
}

static const char *const truth_keys[] = {"claim_truth", "claim_guess", "claim_gain",
                                         "reason_truth"};

static void truth_of(const void *context, const uint32_t *rows, size_t count, double *values)
{
    Score sum = {0};
    for (size_t r = 0; r < count; r++) {
        const Score *score = (const Score *)context + rows[r];
        sum.tested += score->tested;
        sum.right += score->right;
        sum.guessed += score->guessed;
        sum.tested_reasons += score->tested_reasons;
        sum.right_reasons += score->right_reasons;
    }
    values[0] = sum.right / sum.tested;
    values[1] = sum.guessed / sum.tested;
    values[2] = values[0] - values[1];
    values[3] = sum.right_reasons / sum.tested_reasons;
}

bool claims_measure(json_t *report, const Sentences *sentences, const EvalData *data,
                    fire_error **err)
{
    g_autofree Score *scores = try_new(Score, sentences->count, err);
    if (!scores)
        return false;
    double tested = 0, first_aligned = 0;
    for (size_t s = 0; s < sentences->count; s++) {
        const Sentence *sentence = &sentences->rows[s];
        scores[s] = score_claims(data, sentence);
        tested += scores[s].tested;
        first_aligned += any_aligned(data, sentence, 1, OWNER_USER) ||
                         any_aligned(data, sentence, 1, OWNER_ITEM);
    }

    Interval found[G_N_ELEMENTS(truth_keys)];
    bootstrap(truth_of, scores, sentences->count, G_N_ELEMENTS(found), found);
    for (size_t k = 0; k < G_N_ELEMENTS(found); k++)
        report_set_interval(report, sentences->system, truth_keys[k], found[k]);
    json_object_set_new(report_system(report, sentences->system), "claims",
                        json_integer((json_int_t)tested));
    report_set(report, sentences->system, "top_alignment",
               first_aligned / (double)sentences->count);
    return true;
}

/* For each phrase, a training mention of which it is the topic, or NULL. */
static const Mention **mentions_by_topic(const EvalData *data, fire_error **err)
{
    const Mention **by_topic =
        try_new(const Mention *, string_table_count(data->mentions->phrases), err);
    for (size_t r = 0; by_topic && r < data->reviews->count; r++) {
        size_t count = 0;
        const Mention *mentions = eval_data_mentions(data, r, &count);
        for (size_t m = 0; data->reviews->rows[r].part == PART_TRAIN && m < count; m++)
            if (mentions[m].topic != NO_STRING)
                by_topic[mentions[m].topic] = &mentions[m];
    }
    return by_topic;
}

static void claim_topics(Sentence *sentence, const Words *words, const StringTable *phrases,
                         const Mention *const *by_topic)
{
    for (const Word *first = words->first; first < words->end; first++) {
        g_autoptr(GString) phrase = g_string_new(NULL);
        for (size_t w = 0; w < LONGEST_TOPIC && first + w < words->end; w++) {
            words_spell(words, first + w, phrase);
            uint32_t topic = string_table_find(phrases, phrase->str);
            if (topic != NO_STRING && by_topic[topic])
                sentence_claim_mention(sentence,
                                       &(Mention){.user_aspect = by_topic[topic]->user_aspect,
                                                  .item_aspect = by_topic[topic]->item_aspect});
        }
    }
}

bool claims_find(Sentences *sentences, const EvalData *data, fire_error **err)
{
    g_autofree const Mention **by_topic = mentions_by_topic(data, err);
    g_autoptr(Words) words = words_new();
    for (size_t s = 0; by_topic && s < sentences->count; s++) {
        Sentence *sentence = &sentences->rows[s];
        words_read(words, sentence->text, strlen(sentence->text));
        claim_topics(sentence, words, data->mentions->phrases, by_topic);
    }
    return by_topic != NULL;
}
