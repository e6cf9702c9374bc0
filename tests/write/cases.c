#include "write/cases.h"

#include "support/support.h"

#include <math.h>

static double number_or_nan(const json_t *json, const char *key)
{
    return json_is_number(json_object_get(json, key)) ? json_number_at(json, key) : NAN;
}

static ItemEvidence evidence_from_json(const json_t *said, const json_t *counts)
{
    return (ItemEvidence){json_text_is(said, "tone", "praise") -
                              json_text_is(said, "tone", "fault"),
                          json_text_at(said, "feature"), json_text_at(counts, "quote"),
                          json_number_at(counts, "praise"), json_number_at(counts, "complaints")};
}

static Reasons reasons_from_json(const json_t *array)
{
    Reasons reasons = {.count = json_array_size(array)};
    for (size_t r = 0; r < reasons.count; r++) {
        const json_t *json = json_array_get(array, r), *item = json_object_get(json, "item");
        const json_t *other = json_object_get(json, "other");
        Link link = LINK_STATED;
        while (!json_text_is(json, "link", link_name(link)))
            link--;
        reasons.rows[r] = (Reason){json_number_at(json, "aspect"),
                                   json_text_at(json, "name"),
                                   json_text_at(json, "need"),
                                   link,
                                   .item = evidence_from_json(other ? item : json, item),
                                   .other = evidence_from_json(other, other),
                                   .weighs = json_object_get(json, "contribution"),
                                   .contribution = json_number_at(json, "contribution")};
    }
    return reasons;
}

static WhatIf what_if_from_json(const json_t *json)
{
    const json_t *changes = json_object_get(json, "changes");
    WhatIf what_if = {g_new(Change, json_array_size(changes)), json_array_size(changes),
                      json_number_at(json, "before")};
    for (size_t c = 0; c < what_if.count; c++) {
        const json_t *change = json_array_get(changes, c);
        what_if.changes[c] = (Change){0, json_text_at(change, "name"),
                                      number_or_nan(change, "tone"), number_or_nan(change, "from")};
    }
    return what_if;
}

Explanation *explanation_from_json(const json_t *json)
{
    const char *method = json_text_at(json, "method");
    const json_t *versus = json_object_get(json, "versus");
    g_autoptr(fire_options) options = options_of("method", method ? method : "linked", NULL);
    Explanation *e = explanation_new();
    e->user = json_text_at(json, "user");
    e->item = json_text_at(json, "item");
    e->item_name = json_text_at(json, "item_name");
    e->method = method_capabilities(options);
    e->known[OWNER_USER] = json_flag_at(json_object_get(json, "known"), "user");
    e->reviews[OWNER_ITEM] = json_number_at(json_object_get(json, "reviews"), "item");
    e->item_rating = number_or_nan(json, "item_rating");
    e->prediction.score = json_number_at(json, "score");
    for (Sentiment s = 0; s < SENTIMENTS; s++) {
        e->prediction.probabilities[s] =
            json_number_at(json_object_get(json, "probabilities"), sentiment_name(s));
        if (json_text_is(json, "sentiment", sentiment_name(s)))
            e->prediction.sentiment = s;
    }
    e->overall[OWNER_USER] = json_number_at(json_object_get(json, "overall"), "user");
    e->reasons = reasons_from_json(json_object_get(json, "reasons"));
    e->evidence = reasons_from_json(json_object_get(json, "evidence"));
    e->needs = json_incref(json_object_get(json, "needs"));
    e->what_if = what_if_from_json(json_object_get(json, "what_if"));
    e->versus = (Comparison){json_text_at(versus, "item"),
                             .difference = json_number_at(versus, "difference"),
                             .reasons = reasons_from_json(json_object_get(versus, "reasons"))};
    return e;
}
