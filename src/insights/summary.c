#include "insights/summary.h"

#include "aspects/traits/keyphrases.h"
#include "insights/period.h"
#include "insights/quotes.h"
#include "insights/rating_totals.h"
#include "insights/topics.h"
#include "insights/trend.h"
#include "insights/wordings.h"
#include "text/english.h"

#include <math.h>

enum { QUOTES = 3, MOST_PHRASES = 5, MOST_WORDINGS_READ = 3000 };

typedef struct {
    const TopicSource *source;
    RatingTotals all;
    const Trend *trend; /* NULL in short. */
} SummaryContext;

static bool is_just_name(const char *wording, const Topic *topic)
{
    return !*wording || keyphrase_key(wording) == keyphrase_key(topic->name);
}

static json_t *phrases_of(const Topic *topic, const Mentions *mentions)
{
    json_t *phrases = json_array();
    for (size_t w = 0; w < topic->wordings->len; w++)
        json_array_append_new(phrases, json_string(topic->wordings->pdata[w]));
    if (topic->aspect == NO_ASPECT)
        return phrases;

    g_autoptr(Wordings) wordings = wordings_new();
    size_t stride = topic->passages->len / MOST_WORDINGS_READ + 1;
    for (size_t p = 0; p < topic->passages->len; p += stride)
        wordings_add(wordings,
                     string_table_text(mentions->phrases, topic_passage(topic, p)->wording));
    for (const char *text;
         json_array_size(phrases) < MOST_PHRASES && (text = wordings_take_commonest(wordings, 2));)
        if (!is_just_name(text, topic) && !text_names_a_person(text, strlen(text)))
            json_array_append_new(phrases, json_string(text));
    if (json_array_size(phrases) == 0)
        json_array_append_new(phrases, json_string(topic->name));
    return phrases;
}

static json_t *topic_to_json(const SummaryContext *context, const Topic *topic)
{
    const Reviews *reviews = context->source->reviews;
    RatingTotals own = {0};
    for (size_t p = 0; p < topic->passages->len; p++)
        rating_totals_add(&own, reviews->rows[topic_passage(topic, p)->row].rating);
    StarEffect effect = star_effect(context->all, own);
    json_t *interval = isnan(effect.margin) ? json_null()
                                            : json_pack("[ff]", effect.stars - effect.margin,
                                                        effect.stars + effect.margin);

    json_t *entry = json_pack("{ss ss so}", "topic", topic->name, "kind", topic_kind(topic->aspect),
                              "phrases", phrases_of(topic, context->source->mentions));
    json_object_update_new(entry, rating_totals_to_json(own));
    json_object_update_new(
        entry, json_pack("{sf sf so so so*}", "share", own.count / context->all.count, "stars",
                         effect.stars, "interval", interval, "quotes",
                         topic_quotes(context->source, topic, context->trend ? QUOTES : 1), "trend",
                         context->trend ? trend_of_topic(context->trend, topic) : NULL));
    return entry;
}

static json_t *totals_and_topics(const SummaryContext *context, const GPtrArray *topics,
                                 size_t most)
{
    json_t *complaints = json_array(), *praise = json_array();
    for (size_t t = 0; t < topics->len; t++) {
        const Topic *topic = topics->pdata[t];
        json_t *list = topic->tone == FAULT ? complaints : praise;
        if (json_array_size(list) < most)
            json_array_append_new(list, topic_to_json(context, topic));
    }
    json_t *summary = rating_totals_to_json(context->all);
    json_object_set_new(summary, "complaints", complaints);
    json_object_set_new(summary, "praise", praise);
    return summary;
}

static json_t *dates_of(const Reviews *reviews, RowSet set)
{
    int64_t first = 0, last = 0;
    for (size_t r = 0; r < set.count; r++) {
        int64_t time = reviews->rows[set.rows[r]].time;
        first = time && (!first || time < first) ? time : first;
        last = time && (!last || time > last) ? time : last;
    }
    return json_pack("{so so}", "first", day_to_json(first), "last", day_to_json(last));
}

json_t *summary_of(const TopicSource *source, RowSet set, const GPtrArray *topics, size_t most,
                   fire_error **err)
{
    g_autoptr(Trend) trend = trend_new(source->reviews, set, err);
    if (!trend)
        return NULL;
    SummaryContext context = {source, rating_totals_of(source->reviews, set), trend};
    json_t *summary = totals_and_topics(&context, topics, most);
    json_object_update_new(summary, dates_of(source->reviews, set));
    json_object_set_new(summary, "trend", trend_to_json(trend));
    return summary;
}

json_t *brief_summary_of(const TopicSource *source, RowSet set, size_t most, fire_error **err)
{
    g_autoptr(GPtrArray) topics = topics_raised(source, set, SEARCH_FULL, err);
    SummaryContext context = {source, rating_totals_of(source->reviews, set)};
    return topics ? totals_and_topics(&context, topics, most) : NULL;
}
