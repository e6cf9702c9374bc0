#include "write/opening.h"

#include "write/item_name.h"

enum { MOST_NEED_WORDS = 6 };

/* A person's term with less than this share of the top term is too slight to open with. */
static const double LEAST_SHARE = 0.1;

/* A term weighs nearly as much as another if it has this share of it. */
static const double NEARLY = 0.6;

static const char *if_short(const char *need)
{
    return need && count_words(need) <= MOST_NEED_WORDS ? need : NULL;
}

static const Trait *trait_named(const Explanation *explanation, const char *text)
{
    for (size_t t = 0; t < explanation->traits->count; t++)
        if (g_strcmp0(explanation->traits->rows[t].text, text) == 0)
            return &explanation->traits->rows[t];
    return NULL;
}

static Point point_about(const Explanation *explanation, uint16_t aspect)
{
    const Reasons *lists[] = {&explanation->reasons, &explanation->evidence};
    for (size_t l = 0; l < G_N_ELEMENTS(lists); l++)
        for (size_t r = 0; r < lists[l]->count; r++)
            if (lists[l]->rows[r].aspect == aspect)
                return point_of_reason(explanation, &lists[l]->rows[r]);
    return (Point){0};
}

/* A shared fault may move the order, but is nothing to recommend an item by. */
static Point point_to_share(const Explanation *explanation, const Trait *trait)
{
    Point point = point_of_trait(trait);
    bool commends =
        point.tone == PRAISE ? point.agree >= 2 : !point.tone && point.kind == POINT_PLACE;
    return commends && trait->fact != FACT_NOTE && trait_speaks_for_itself(explanation, trait)
               ? point
               : point_of_fact(trait);
}

static Point shared_trait(const Explanation *explanation, const char *past_item)
{
    const ChoiceScore *choice = explanation->choice;
    for (const ChoiceTerm *term = choice->terms; term < choice->terms + choice->count; term++) {
        if (term->kind != TERM_TRAIT || term->contribution <= 0 ||
            g_strcmp0(term->item, past_item) != 0)
            continue;
        const Trait *trait = trait_named(explanation, term->trait);
        Point point = trait && !(explanation->traits->full_kind &&
                                 share_a_word(trait->text, explanation->traits->full_kind))
                          ? point_to_share(explanation, trait)
                          : (Point){0};
        if (point.phrase)
            return point;
    }
    return (Point){0};
}

/* A need may also be met by words alone: the catalog's, or reviewers' that are no trait. */
static Opening opening_of_need(const Explanation *explanation, const ChoiceTerm *term)
{
    Opening opening = {OPENING_NEED, term, .need = if_short(term->need)};
    if (term->source != NEED_IN_ASPECT) {
        const Trait *trait = trait_named(explanation, term->trait);
        opening.point = trait ? point_of_trait(trait) : (Point){0};
        return opening.point.phrase || if_short(term->matched) ? opening : (Opening){0};
    }
    opening.point = point_about(explanation, term->aspect);
    return opening.point.phrase ? opening : (Opening){0};
}

static Opening opening_of_term(const Explanation *explanation, const ChoiceTerm *term)
{
    switch (term->kind) {
    case TERM_TOGETHER:
        return (Opening){OPENING_TOGETHER, term};
    case TERM_TRAIT:
        return (Opening){OPENING_ALIKE, term, .point = shared_trait(explanation, term->item)};
    case TERM_NEED:
        return opening_of_need(explanation, term);
    default:
        return (Opening){0};
    }
}

/* A need that one term meets only in words may be answered better by another. */
static Opening best_answer(const Explanation *explanation, Opening first)
{
    const ChoiceScore *choice = explanation->choice;
    for (const ChoiceTerm *term = choice->terms; term < choice->terms + choice->count; term++) {
        if (term->kind != TERM_NEED || term->contribution <= 0 ||
            !g_str_equal(term->need, first.term->need))
            continue;
        Opening opening = opening_of_need(explanation, term);
        if (opening.point.phrase)
            return opening;
    }
    return first;
}

static bool names_past_item(const Opening *opening)
{
    return printable_name(opening->term->item, opening->term->item_name) ||
           (opening->past && opening->past->full_kind);
}

static Opening opening_at(const Explanation *explanation, size_t t)
{
    Opening opening = opening_of_term(explanation, &explanation->choice->terms[t]);
    opening.past = t < LEADING_TERMS ? explanation->past_traits[t] : NULL;
    return opening;
}

/* "An item you bought" says little, so a like term that weighs nearly as much may stand in. */
static Opening with_named_item(const Explanation *explanation, Opening first)
{
    const ChoiceScore *choice = explanation->choice;
    for (size_t t = first.term - choice->terms; t < MIN(choice->count, LEADING_TERMS); t++) {
        if (choice->terms[t].kind != first.term->kind ||
            choice->terms[t].contribution < NEARLY * first.term->contribution)
            continue;
        Opening opening = opening_at(explanation, t);
        if (names_past_item(&opening))
            return opening;
    }
    return first;
}

static Opening opening_of_choice(const Explanation *explanation)
{
    const ChoiceScore *choice = explanation->choice;
    Opening opening = {0};
    for (size_t t = 0; t < choice->count && !opening.kind; t++)
        if (choice->terms[t].contribution > MAX(0, LEAST_SHARE * choice->terms[0].contribution))
            opening = opening_at(explanation, t);
    if (!opening.kind)
        return (Opening){0};
    return opening.kind == OPENING_NEED ? best_answer(explanation, opening)
                                        : with_named_item(explanation, opening);
}

/* The words of the stated need that was matched to an aspect. */
static const char *need_as_stated(const Explanation *explanation, uint16_t aspect)
{
    const json_t *matched = json_object_get(explanation->needs, "matched");
    for (size_t m = 0; m < json_array_size(matched); m++) {
        const json_t *match = json_array_get(matched, m);
        if (json_is_integer(json_object_get(match, "aspect")) &&
            json_number_at(match, "aspect") == aspect)
            return if_short(json_text_at(match, "phrase"));
    }
    return NULL;
}

/* A stated need orders a list even where it does not move the score. One review is no habit. */
static Opening opening_of_reasons(const Explanation *explanation, const Reasons *reasons)
{
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++)
        if (reason->link == LINK_STATED && (reason->personal || explanation->rank))
            return (Opening){OPENING_NEED, .need = need_as_stated(explanation, reason->aspect),
                             .point = point_of_reason(explanation, reason)};
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++)
        if (reason->link >= LINK_REPEATED && reason->personal) {
            Point point = point_of_reason(explanation, reason);
            if (point.agree || reason->relative)
                return (Opening){OPENING_INTEREST, .point = point};
        }
    return (Opening){0};
}

/* The paper's method weighs needs apart from features, so its need has no point to answer it. */
static Opening opening_of_paper(const Reasons *reasons)
{
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++)
        if (reason->link && !reason->item.feature && reason->contribution > 0)
            return (Opening){OPENING_INTEREST, .need = reason->need, .point = {.reason = reason}};
    return (Opening){0};
}

Opening choose_opening(const Explanation *explanation)
{
    Opening opening = explanation->choice ? opening_of_choice(explanation) : (Opening){0};
    if (!opening.kind && !explanation->method->has_tones)
        return opening_of_paper(&explanation->reasons);
    if (!opening.kind)
        opening = opening_of_reasons(explanation, &explanation->reasons);
    return opening.kind ? opening : opening_of_reasons(explanation, &explanation->evidence);
}
