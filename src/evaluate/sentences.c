#include "evaluate/sentences.h"

#include "base/memory.h"

#include <math.h>

const char *const check_keys[CHECKS] = {"need_alignment", "feature_alignment", "has_need",
                                        "has_feature", "has_link"};

Sentences *sentences_new(const char *system)
{
    Sentences *sentences = g_new0(Sentences, 1);
    sentences->system = system;
    sentences->texts = g_string_chunk_new(1 << 16);
    return sentences;
}

void sentences_free(Sentences *sentences)
{
    if (!sentences)
        return;
    g_string_chunk_free(sentences->texts);
    g_free(sentences->rows);
    g_free(sentences);
}

Sentence *sentences_add(Sentences *sentences, const char *text, fire_error **err)
{
    if (!try_reserve(sentences->rows, &sentences->capacity, sentences->count + 1, err))
        return NULL;
    Sentence *sentence = &sentences->rows[sentences->count++];
    *sentence = (Sentence){.text = g_string_chunk_insert(sentences->texts, text),
                           .row = NO_ROW,
                           .stars = NAN,
                           .tone = NAN};
    for (Check check = 0; check < CHECKS; check++)
        sentence->checks[check] = NAN;
    return sentence;
}

/* The literature's features are single words; a compound's last is its head. */
const char *feature_word(const char *topic)
{
    const char *space = topic ? strrchr(topic, ' ') : NULL;
    return space ? space + 1 : topic;
}

Sentence *sentences_add_for(Sentences *sentences, const char *text, const EvalData *data,
                            size_t row, fire_error **err)
{
    Sentence *sentence = sentences_add(sentences, text, err);
    if (!sentence)
        return NULL;
    size_t count = 0;
    const Mention *first = eval_data_mentions(data, row, &count);
    sentence->row = row;
    sentence->reference = data->reviews->rows[row].text;
    if (count > 0)
        sentence->feature = feature_word(string_table_text(data->mentions->phrases, first->topic));
    return sentence;
}

void sentence_claim(Sentence *sentence, Claim claim)
{
    for (size_t c = 0; c < sentence->claim_count; c++)
        if (sentence->claims[c].aspect == claim.aspect)
            return;
    if (claim.aspect != NO_ASPECT && sentence->claim_count < MOST_CLAIMS)
        sentence->claims[sentence->claim_count++] = claim;
}

void sentence_claim_mention(Sentence *sentence, const Mention *mention)
{
    bool one = mention->user_aspect == mention->item_aspect;
    sentence_claim(sentence, (Claim){mention->item_aspect, {one, true}, verdict_of(mention->tone)});
    sentence_claim(sentence, (Claim){mention->user_aspect, {true, false}});
}
