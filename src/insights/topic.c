#include "insights/topic.h"

Topic *topic_new(const char *name, uint16_t aspect, Verdict tone)
{
    Topic *topic = g_new(Topic, 1);
    *topic = (Topic){g_strdup(name), aspect, tone, g_ptr_array_new_with_free_func(g_free),
                     g_array_new(false, false, sizeof(Passage))};
    return topic;
}

void topic_free(Topic *topic)
{
    if (!topic)
        return;
    g_free(topic->name);
    g_ptr_array_unref(topic->wordings);
    g_array_unref(topic->passages);
    g_free(topic);
}

static int by_row(const void *row, const void *passage)
{
    uint32_t left = *(const uint32_t *)row, right = ((const Passage *)passage)->row;
    return (left > right) - (left < right);
}

size_t topic_count_in(const Topic *topic, RowSet set)
{
    size_t count = 0;
    for (size_t r = 0; r < set.count && topic->passages->len; r++)
        count += bsearch(&set.rows[r], topic->passages->data, topic->passages->len, sizeof(Passage),
                         by_row) != NULL;
    return count;
}

const char *topic_kind(uint16_t aspect)
{
    return aspect == NO_ASPECT ? "trait" : "aspect";
}

const char *tone_name(Verdict tone)
{
    return tone == FAULT ? "complaint" : tone == PRAISE ? "praise" : NULL;
}

double tone_around(const Mentions *mentions, uint32_t row, Span span)
{
    double sum = 0;
    for (size_t m = mentions->first[row]; m < mentions->first[row + 1]; m++) {
        const Mention *mention = &mentions->rows[m];
        if (spans_overlap(mention_quote(mention), span))
            sum += mention->tone;
    }
    return sum;
}

/* "I loved the old recipe" is a complaint when it comes with one star. */
Verdict trait_verdict(double rating, double said)
{
    if (sentiment_of(rating) == NEGATIVE)
        return FAULT;
    if (verdict_of(said) != UNCLEAR)
        return verdict_of(said);
    return sentiment_of(rating) == POSITIVE ? PRAISE : FAULT;
}
