#include "evaluate/measures/claims.h"

#include "base/memory.h"
#include "evaluate/measures/sentence_mean.h"
#include "text/words.h"

enum { LONGEST_TOPIC = 3 };

Vote claim_vote(const EvalData *data, const Sentence *sentence, const Claim *claim, Owner owner)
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
        if (claim_vote(data, sentence, &sentence->claims[c], owner).mentions > 0)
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

static double first_aligned(const Sentence *sentence, const void *data)
{
    return any_aligned(data, sentence, 1, OWNER_USER) || any_aligned(data, sentence, 1, OWNER_ITEM);
}

void claims_report_alignment(json_t *report, const Sentences *sentences, const EvalData *data)
{
    sentence_mean_report(report, "top_alignment", sentences, sentences->count, first_aligned, data);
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
