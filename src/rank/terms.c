#include "rank/terms.h"

ChoiceScore *choice_score_new(double score)
{
    ChoiceScore *made = g_new(ChoiceScore, 1);
    *made = (ChoiceScore){score, score, .texts = g_string_chunk_new(256)};
    return made;
}

void choice_score_free(ChoiceScore *score)
{
    if (!score)
        return;
    g_free(score->terms);
    g_clear_pointer(&score->texts, g_string_chunk_free);
    g_free(score);
}

void choice_score_add(ChoiceScore *score, ChoiceTerm term)
{
    const char **texts[] = {&term.item, &term.item_name, &term.trait, &term.need, &term.matched};
    for (size_t t = 0; t < G_N_ELEMENTS(texts); t++)
        if (*texts[t])
            *texts[t] = g_string_chunk_insert(score->texts, *texts[t]);

    score->terms = g_renew(ChoiceTerm, score->terms, score->count + 1);
    size_t place = score->count++;
    for (; place > 0 && score->terms[place - 1].contribution < term.contribution; place--)
        score->terms[place] = score->terms[place - 1];
    score->terms[place] = term;
    score->rest -= term.contribution;
}

static const ChoiceTerm *term_like(const ChoiceScore *score, const ChoiceTerm *term)
{
    for (size_t t = 0; t < score->count; t++) {
        const ChoiceTerm *other = &score->terms[t];
        if (other->kind == term->kind && g_strcmp0(other->item, term->item) == 0 &&
            g_strcmp0(other->need, term->need) == 0 &&
            g_strcmp0(other->matched, term->matched) == 0 &&
            g_strcmp0(other->trait, term->trait) == 0)
            return other;
    }
    return NULL;
}

/* A term that both have keeps the labels of the item that it favours. */
ChoiceScore *choice_score_difference(const ChoiceScore *a, const ChoiceScore *b)
{
    ChoiceScore *difference = choice_score_new(a->score - b->score);
    for (size_t t = 0; t < a->count; t++) {
        const ChoiceTerm *own = &a->terms[t], *other = term_like(b, own);
        ChoiceTerm term = other && other->contribution > own->contribution ? *other : *own;
        term.contribution = own->contribution - (other ? other->contribution : 0);
        choice_score_add(difference, term);
    }
    for (size_t t = 0; t < b->count; t++) {
        ChoiceTerm term = b->terms[t];
        term.contribution = -term.contribution;
        if (!term_like(a, &term))
            choice_score_add(difference, term);
    }
    return difference;
}

static void set_text(json_t *json, const char *key, const char *text)
{
    if (text)
        json_object_set_new_nocheck(json, key, json_string(text));
}

static json_t *term_to_json(const ChoiceTerm *term)
{
    static const char *const actions[] = {
        [PAST_GIVEN] = "given",   [PAST_VIEWED] = "viewed",     [PAST_CARTED] = "carted",
        [PAST_BOUGHT] = "bought", [PAST_DISLIKED] = "disliked", [PAST_REVIEWED] = "reviewed",
        [PAST_LIKED] = "liked"};
    json_t *json = json_object();
    set_text(json, "kind", term_kind_name(term->kind));
    set_text(json, "need", term->need);
    set_text(json, "matched", term->matched);
    set_text(json, "trait", term->trait);
    if (term->kind == TERM_TRAIT && !term->trait)
        json_object_set_new_nocheck(json, "trait", json_null());
    if (term->item)
        json_object_update_new(json, json_pack("{ss ss? ss}", "item", term->item, "item_name",
                                               term->item_name, "action", actions[term->action]));
    if (term->people)
        json_object_set_new_nocheck(json, "people", json_integer(term->people));
    json_object_set_new_nocheck(json, "contribution", json_real(term->contribution));
    return json;
}

json_t *choice_terms_to_json(const ChoiceScore *score)
{
    json_t *terms = json_array();
    for (size_t t = 0; t < score->count; t++)
        json_array_append_new(terms, term_to_json(&score->terms[t]));
    return terms;
}

json_t *choice_score_to_json(const ChoiceScore *score)
{
    return json_pack("{sf sf so}", "score", score->score, "rest", score->rest, "terms",
                     choice_terms_to_json(score));
}

const char *term_kind_name(TermKind kind)
{
    static const char *const names[] = {[TERM_TOGETHER] = "together", [TERM_TRAIT] = "trait",
                                        [TERM_POPULAR] = "popular",   [TERM_TRENDING] = "trending",
                                        [TERM_RATING] = "rating",     [TERM_NEED] = "need"};
    return names[kind];
}
