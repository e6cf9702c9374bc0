#include "explain/explain.h"

#include "explain/evidence.h"
#include "explain/reasons.h"

#include <math.h>

/* The reviews' own words would claim too much, and so would a quote that stands alone. */
static void make_relative(Reason *reason)
{
    ItemEvidence *item = &reason->item;
    reason->relative = true;
    item->feature = reason->name;
    if ((item->tone == PRAISE ? item->praise : item->complaints) < 2)
        item->quote = NULL;
}

static bool cite(const Explainer *explainer, const Pair *pair, RankedAspect chosen,
                 GStringChunk *strings, Reason *reason, fire_error **err)
{
    *reason = reason_about(explainer, pair, chosen.aspect, strings);
    if (!evidence_of_item(explainer, pair->item, chosen.aspect, chosen.verdict, strings,
                          &reason->item, err))
        return false;
    /* Real quotes do not speak for a supposed tone. */
    reason->supposed = assumption_about(pair, chosen.aspect, ASSUME_TONE) != NULL;
    if (reason->supposed) {
        reason->item.quote = NULL;
        reason->item.feature = reason->name;
    } else if (chosen.verdict != claim_balance(profile_totals(pair->item, chosen.aspect))) {
        make_relative(reason);
    }
    if (explainer->aspects->rows[chosen.aspect].side == SIDE_NEED)
        reason->item.feature = NULL;
    return evidence_of_user(explainer, pair->user, chosen.aspect, strings, &reason->user, err);
}

static bool cite_all(const Explainer *explainer, const Pair *pair, const RankedAspects *chosen,
                     GStringChunk *strings, Reasons *reasons, fire_error **err)
{
    for (; reasons->count < chosen->count; reasons->count++)
        if (!cite(explainer, pair, chosen->rows[reasons->count], strings,
                  &reasons->rows[reasons->count], err))
            return false;
    return true;
}

/* Shares the score out among the reasons and the rest. */
static void set_terms(Explanation *explanation, const Attribution *attribution)
{
    explanation->prediction = attribution->prediction;
    explanation->baseline = attribution->baseline;
    explanation->overall[OWNER_USER] = attribution->user;
    explanation->overall[OWNER_ITEM] = attribution->item;
    explanation->rest = attribution->rest;
    for (size_t a = 0; a < attribution->count; a++)
        explanation->rest += attribution->shares[a].contribution;

    explanation->basis = explanation->reasons.count ? BASIS_ITEM : BASIS_OVERALL;
    for (size_t r = 0; r < explanation->reasons.count; r++) {
        Reason *reason = &explanation->reasons.rows[r];
        Contribution share = attribution->shares[reason->aspect];
        reason->weighs = true;
        reason->contribution = share.contribution;
        explanation->rest -= share.contribution;
        reason->personal = reason->link && reason->item.tone * share.personal >= LEAST_CONTRIBUTION;
        if (reason->personal)
            explanation->basis = BASIS_PERSONAL;
    }
}

static void set_subject(Explanation *explanation, const PairQuery *query)
{
    const Profile *profiles[OWNERS] = {query->pair.user, query->pair.item},
                  *item = query->pair.item;
    explanation->user = keep_text(explanation->strings, query->user);
    explanation->item = keep_text(explanation->strings, query->item);
    explanation->item_name = keep_text(explanation->strings, query->item_name);
    explanation->needs = json_incref(query->needs);
    explanation->item_rating = item && item->reviews ? item->rating_sum / item->reviews : NAN;
    for (Owner owner = 0; owner < OWNERS; owner++) {
        explanation->known[owner] = profiles[owner] != NULL;
        explanation->reviews[owner] = profiles[owner] ? profiles[owner]->reviews : 0;
    }
}

static bool set_change(Explanation *explanation, const Explainer *explainer, fire_error **err)
{
    ItemChange *change = &explanation->change;
    if (!explainer_change(explainer, explanation->item, change, err))
        return false;
    if (change->time && !change_is_shown(change, explainer->aspects))
        *change = (ItemChange){0};
    for (size_t s = 0; s < change->shift_count && !explanation->change_topic; s++) {
        const TopicShift *shift = &change->shifts[s];
        if (shift->tone == PRAISE || !shift_came(change, shift))
            continue;
        explanation->change_topic =
            keep_text(explanation->strings, shift_name(shift, explainer->aspects));
        explanation->change_topic_is_trait = shift->aspect == NO_ASPECT;
    }
    return true;
}

/* The paper's method has no use for traits or changes. */
static bool set_item(Explanation *explanation, const Explainer *explainer, fire_error **err)
{
    if (!explanation->method->has_tones) {
        explanation->traits = traits_new();
        return true;
    }
    const Traits *traits = explainer_traits(explainer, explanation->item, err);
    if (!traits)
        return false;
    explanation->traits = traits_ref(traits);
    return set_change(explanation, explainer, err);
}

static Change change_of(const Explainer *explainer, const Pair *pair, Assumption change,
                        GStringChunk *strings)
{
    const AspectTotals *totals = profile_totals(pair->item, change.aspect);
    return (Change){change.aspect, keep_text(strings, explainer->aspects->rows[change.aspect].name),
                    change.kind == ASSUME_TONE ? change.tone : NAN,
                    totals->mentions ? totals->tone_sum / (double)totals->mentions : NAN};
}

/* Stated needs hold on both sides of the change. */
static void set_assumptions(Explanation *explanation, const Explainer *explainer, const Pair *pair)
{
    g_autofree Assumption *stated = g_new(Assumption, pair->assumption_count);
    Pair real = {pair->user, pair->item, stated};
    WhatIf *what_if = &explanation->what_if;
    what_if->changes = g_new(Change, pair->assumption_count);
    for (size_t i = 0; i < pair->assumption_count; i++)
        if (pair->assumptions[i].kind == ASSUME_STATED)
            stated[real.assumption_count++] = pair->assumptions[i];
        else
            what_if->changes[what_if->count++] =
                change_of(explainer, pair, pair->assumptions[i], explanation->strings);
    explanation->any_stated = real.assumption_count > 0;

    Prediction before = {0};
    if (what_if->count)
        model_predict(explainer->model, &real, 1, &before);
    what_if->before = before.score;
}

Explanation *explain_pair(const Explainer *explainer, const PairQuery *query, fire_error **err)
{
    const Model *model = explainer->model;
    const Pair *pair = &query->pair;
    g_autofree Attribution *attribution = model_attribute(model, pair);
    RankedAspects reasons = choose_reasons(model, explainer->aspects, pair, attribution);
    RankedAspects evidence =
        choose_evidence(model, explainer->aspects, pair, attribution, &reasons);

    g_autoptr(Explanation) explanation = explanation_new();
    if (!cite_all(explainer, pair, &reasons, explanation->strings, &explanation->reasons, err) ||
        !cite_all(explainer, pair, &evidence, explanation->strings, &explanation->evidence, err))
        return NULL;
    explanation->method = model_capabilities(model);
    explanation->unrated = !model_has_ratings(model);
    set_subject(explanation, query);
    set_terms(explanation, attribution);
    set_assumptions(explanation, explainer, pair);
    return set_item(explanation, explainer, err) ? g_steal_pointer(&explanation) : NULL;
}

Explanation *explain_strengths(const Explainer *explainer, const PairQuery *query, fire_error **err)
{
    g_autoptr(Explanation) explanation = explanation_new();
    explanation->method = model_capabilities(explainer->model);
    set_subject(explanation, query);
    Pair anyone = {.item = query->pair.item};
    RankedAspects strengths = {0};
    if (anyone.item && explanation->method->has_tones)
        strengths = choose_strengths(explainer->model, explainer->aspects, anyone.item);
    return cite_all(explainer, &anyone, &strengths, explanation->strings, &explanation->evidence,
                    err) &&
                   set_item(explanation, explainer, err)
               ? g_steal_pointer(&explanation)
               : NULL;
}

bool explain_past_items(const Explainer *explainer, Explanation *explanation, fire_error **err)
{
    const ChoiceScore *choice = explanation->choice;
    for (size_t t = 0; t < MIN(choice->count, LEADING_TERMS); t++) {
        if (!choice->terms[t].item)
            continue;
        const Traits *traits = explainer_traits(explainer, choice->terms[t].item, err);
        if (!traits)
            return false;
        explanation->past_traits[t] = traits_ref(traits);
    }
    return true;
}

bool explain_has_evidence(const Aspects *aspects, const Profile *item)
{
    for (size_t t = 0; item && t < item->count; t++)
        if (aspects->rows[item->totals[t].aspect].citable && claim_balance(&item->totals[t]))
            return true;
    return false;
}
