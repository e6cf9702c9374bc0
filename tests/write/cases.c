#include "write/cases.h"

#include "extract/mentions.h"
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
                          json_text_at(said, "feature"),
                          json_text_at(counts, "quote"),
                          json_number_at(counts, "praise"),
                          json_number_at(counts, "complaints"),
                          json_flag_at(counts, "idle")};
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
                                   .relative = json_flag_at(json, "relative"),
                                   .personal = json_flag_at(json, "personal"),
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

static Trait trait_from_json(const json_t *json)
{
    TraitTone tone = json_text_is(json, "tone", "praise") - json_text_is(json, "tone", "fault");
    uint32_t reviews = (uint32_t)json_number_at(json, "reviews");
    return (Trait){.text = g_strdup(json_text_at(json, "trait")),
                   .form = json_flag_at(json, "place")     ? TRAIT_PLACE
                           : json_flag_at(json, "quality") ? TRAIT_QUALITY
                                                           : TRAIT_NOUN,
                   .definite = !json_flag_at(json, "quality"),
                   .tone = tone,
                   .reviews = reviews,
                   .praise = tone > 0 ? reviews : 0,
                   .complaints = tone < 0 && !json_flag_at(json, "unjudged") ? reviews : 0,
                   .aspect = NO_ASPECT,
                   .worth = strchr(json_text_at(json, "trait"), ' ') || json_flag_at(json, "note")
                                ? WORTH_MUCH
                                : WORTH_SOME,
                   .explicit = tone && !json_flag_at(json, "unjudged") ? reviews : 0,
                   .fact = json_flag_at(json, "note")      ? FACT_NOTE
                           : json_flag_at(json, "feature") ? FACT_HAS_ONE
                                                           : FACT_NONE};
}

static void add_excerpt(Traits *traits, const char *text, TraitTone tone)
{
    if (text)
        traits->excerpts[traits->excerpt_count++] = (Excerpt){NO_ASPECT, tone, 1, g_strdup(text)};
}

/* With none, not even an empty one, the item is as in a project that has no traits. */
static void add_consensus(Traits *traits, const json_t *rows)
{
    traits->reviews = rows != NULL;
    for (size_t c = 0; c < json_array_size(rows); c++) {
        const json_t *row = json_array_get(rows, c);
        traits->consensus[traits->consensus_count++] =
            (Consensus){json_number_at(row, "aspect"),
                        json_text_is(row, "tone", "fault") ? TRAIT_FAULT : TRAIT_PRAISE,
                        json_number_at(row, "reviews"), g_strdup(json_text_at(row, "wording"))};
    }
}

static Traits *traits_from_json(const json_t *json)
{
    const json_t *rows = json_object_get(json, "traits");
    Traits *traits = traits_new();
    traits->kind = g_strdup(json_text_at(json, "kind"));
    traits->full_kind = g_strdup(traits->kind);
    traits->town = g_strdup(json_text_at(json, "town"));
    add_excerpt(traits, json_text_at(json, "excerpt"), TRAIT_PRAISE);
    add_excerpt(traits, json_text_at(json, "complaint"), TRAIT_FAULT);
    add_consensus(traits, json_object_get(json, "consensus"));
    traits->rows = g_new(Trait, json_array_size(rows));
    for (; traits->count < json_array_size(rows); traits->count++)
        traits->rows[traits->count] = trait_from_json(json_array_get(rows, traits->count));
    return traits;
}

static ChoiceScore *choice_from_json(const json_t *terms)
{
    ChoiceScore *choice = terms ? choice_score_new(0) : NULL;
    for (size_t t = 0; t < json_array_size(terms); t++) {
        const json_t *json = json_array_get(terms, t);
        ChoiceTerm term = {.contribution = json_number_at(json, "contribution"),
                           .item = json_text_at(json, "item"),
                           .item_name = json_text_at(json, "item_name"),
                           .action = json_flag_at(json, "given") ? PAST_GIVEN : PAST_BOUGHT,
                           .people = (uint32_t)json_number_at(json, "people"),
                           .trait = json_text_at(json, "trait"),
                           .need = json_text_at(json, "need"),
                           .matched = json_text_at(json, "matched"),
                           .source = json_text_at(json, "trait") ? NEED_IN_TRAIT : NEED_IN_CATALOG};
        while (!json_text_is(json, "kind", term_kind_name(term.kind)))
            term.kind++;
        choice_score_add(choice, term);
    }
    return choice;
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
    for (size_t r = 0; r < e->reasons.count; r++)
        e->basis = e->reasons.rows[r].personal ? BASIS_PERSONAL : e->basis;
    e->reviews[OWNER_USER] = e->known[OWNER_USER];
    const json_t *change = json_object_get(json, "change");
    e->change = (ItemChange){(int64_t)json_number_at(change, "time"),
                             .before = (float)json_number_at(change, "before"),
                             .after = (float)json_number_at(change, "after"),
                             .moved = json_object_get(change, "after") != NULL};
    e->change_topic = json_text_at(change, "trait");
    e->change_topic_is_trait = true;
    e->traits = traits_from_json(json);
    e->choice = choice_from_json(json_object_get(json, "terms"));
    if (json_object_get(json, "past"))
        e->past_traits[0] = traits_from_json(json_object_get(json, "past"));
    e->needs = json_incref(json_object_get(json, "needs"));
    e->what_if = what_if_from_json(json_object_get(json, "what_if"));
    e->versus = (Comparison){json_text_at(versus, "item"),
                             .difference = json_number_at(versus, "difference"),
                             .reasons = reasons_from_json(json_object_get(versus, "reasons")),
                             .lead = choice_from_json(json_object_get(versus, "terms"))};
    if (e->versus.lead)
        e->versus.lead->score = e->versus.difference;
    return e;
}

Explanation *explanation_stated(const char *members, json_t **json)
{
    g_autofree char *text = g_strdelimit(
        g_strdup_printf("{'item': 'h1', 'sentiment': 'positive', 'reviews': {'item': 12}, "
                        "'item_rating': 4.5, %s}",
                        members),
        "'", '"');
    *json = json_loads(text, 0, NULL);
    assert_non_null(*json);
    return explanation_from_json(*json);
}

void assert_matches(const char *text, const char *pattern, bool wanted)
{
    if (g_regex_match_simple(pattern, text, 0, 0) != wanted)
        fail_msg("\"%s\" should %smatch /%s/", text, wanted ? "" : "not ", pattern);
}
