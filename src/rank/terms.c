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

static void write_if_any(JsonWriter *json, const char *key, const char *text)
{
    if (text)
        json_write_text(json, key, text);
}

static void write_term(JsonWriter *json, const ChoiceTerm *term)
{
    static const char *const actions[] = {
        [PAST_GIVEN] = "given",   [PAST_VIEWED] = "viewed",     [PAST_CARTED] = "carted",
        [PAST_BOUGHT] = "bought", [PAST_DISLIKED] = "disliked", [PAST_REVIEWED] = "reviewed",
        [PAST_LIKED] = "liked"};
    json_begin_object(json, NULL);
    json_write_text(json, "kind", term_kind_name(term->kind));
    write_if_any(json, "need", term->need);
    write_if_any(json, "matched", term->matched);
    if (term->trait || term->kind == TERM_TRAIT)
        json_write_text(json, "trait", term->trait);
    if (term->item) {
        json_write_text(json, "item", term->item);
        json_write_text(json, "item_name", term->item_name);
        json_write_text(json, "action", actions[term->action]);
    }
    if (term->people)
        json_write_count(json, "people", term->people);
    json_write_real(json, "contribution", term->contribution);
    json_end_object(json);
}

void choice_score_write_parts(JsonWriter *json, const ChoiceScore *score)
{
    json_write_real(json, "rest", score->rest);
    json_begin_array(json, "terms");
    for (size_t t = 0; t < score->count; t++)
        write_term(json, &score->terms[t]);
    json_end_array(json);
}

const char *term_kind_name(TermKind kind)
{
    static const char *const names[] = {[TERM_TOGETHER] = "together", [TERM_TRAIT] = "trait",
                                        [TERM_POPULAR] = "popular",   [TERM_TRENDING] = "trending",
                                        [TERM_RATING] = "rating",     [TERM_NEED] = "need"};
    return names[kind];
}
