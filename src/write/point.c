#include "write/point.h"

#include "extract/mentions.h"
#include "text/endings.h"
#include "text/english.h"
#include "text/words.h"

enum { MOST_PHRASE_WORDS = 5, SHORTEST_SHARED_START = 5 };
enum { FEWEST_TO_JUDGE = 4, FEWEST_TO_BLAME = 6 }; /* Reviews. */

size_t count_words(const char *text)
{
    size_t words = 1;
    for (; *text; text++)
        words += *text == ' ';
    return words;
}

/* "Of" and "good" say nothing that could be said twice. */
static bool has_content(const Meaning *meaning)
{
    return !meaning || !meaning->classes || (meaning->classes & NOUN) ||
           (meaning->classes & (ADJECTIVE | VERB) && !(meaning->traits & GENERIC) &&
            !(meaning->classes & (DETERMINER | PREPOSITION | CONJUNCTION)));
}

/* A shared start catches what stems do not: "cleanliness" and "clean", "chocolatey" and
 * "chocolate". A shared topic catches "noisy" and "quiet". */
static bool is_same_word(const char *a, const char *b)
{
    size_t length_a = strlen(a), length_b = strlen(b);
    const Meaning *left = dictionary_find(dictionary_key(a, length_a));
    const Meaning *right = dictionary_find(dictionary_key(b, length_b));
    if (!has_content(left) || !has_content(right))
        return false;
    const char *topic_a = left && left->topic ? left->topic : a;
    const char *topic_b = right && right->topic ? right->topic : b;
    return ending_stem(a, length_a) == ending_stem(b, length_b) || g_str_equal(topic_a, topic_b) ||
           (length_a >= SHORTEST_SHARED_START && strncmp(a, b, SHORTEST_SHARED_START) == 0);
}

static bool share_a_word(const char *one, const char *other)
{
    g_autofree char *lower = g_ascii_strdown(one, -1), *other_lower = g_ascii_strdown(other, -1);
    g_auto(GStrv) left = g_strsplit_set(lower, " ,-", -1),
                  right = g_strsplit_set(other_lower, " ,-", -1);
    for (char **a = left; *a; a++)
        for (char **b = right; *b; b++)
            if (**a && **b && is_same_word(*a, *b))
                return true;
    return false;
}

bool points_overlap(const Point *a, const Point *b)
{
    if (!a->phrase || !b->phrase)
        return false;
    bool same_aspect = a->aspect != NO_ASPECT && a->aspect == b->aspect;
    bool locates = (a->kind == POINT_PLACE || b->kind == POINT_PLACE) && a->tone * b->tone >= 0;
    return (same_aspect && !locates) || share_a_word(a->phrase, b->phrase);
}

bool names_the_kind(const Explanation *explanation, const char *words)
{
    const char *kind = explanation->traits->kind;
    return kind && words && count_words(words) <= count_words(kind) && share_a_word(words, kind);
}

bool point_is_absent_nuisance(const Point *point)
{
    const Meaning *meaning = dictionary_find(dictionary_key(point->phrase, strlen(point->phrase)));
    bool praised = point->kind == POINT_RELATIVE
                       ? point->tone == FAULT
                       : point->kind != POINT_DIVIDED && point->tone == PRAISE;
    return praised && meaning && (meaning->traits & (BURDEN | MASS)) == (BURDEN | MASS);
}

static PointKind kind_of_trait(const Trait *trait)
{
    if (trait->form != TRAIT_NOUN)
        return trait->form == TRAIT_PLACE ? POINT_PLACE : POINT_QUALITY;
    if (trait->tone == TRAIT_FAULT && (trait->complaints < 2 || trait->complaints <= trait->praise))
        return POINT_LOW_RATED;
    return trait->tone ? POINT_JUDGED : POINT_MENTIONED;
}

Point point_of_trait(const Trait *trait)
{
    PointKind kind = kind_of_trait(trait);
    uint32_t judging = trait->tone == TRAIT_FAULT ? trait->complaints : trait->praise;
    return (Point){kind,
                   trait->text,
                   trait->definite,
                   (Verdict)trait->tone,
                   kind == POINT_JUDGED ? judging : trait->reviews,
                   trait->aspect,
                   trait->quote};
}

/* A noun alone, such as "tea", does so only if it is often judged or in most reviews. A name does
 * so only as a place. */
bool trait_speaks_for_itself(const Explanation *explanation, const Trait *trait)
{
    if (trait->form != TRAIT_NOUN)
        return true;
    if (kind_of_trait(trait) == POINT_LOW_RATED)
        return trait->reviews >= FEWEST_TO_BLAME;
    if (strchr(trait->text, ' '))
        return trait->tone || !g_ascii_isupper(*trait->text);
    uint32_t judging = MAX(trait->praise, trait->complaints);
    bool judged = trait->tone && judging >= FEWEST_TO_JUDGE && 3 * judging >= trait->reviews;
    bool central = 2 * trait->reviews >= explanation->reviews[OWNER_ITEM];
    return (judged || central) && !g_ascii_isupper(*trait->text);
}

/* "Praise the great location" says "good" twice; but "good sized rooms" needs its "good". */
static const char *without_generic_words(const char *feature)
{
    g_autoptr(Words) words = words_new();
    words_read(words, feature, strlen(feature));
    const Word *word = words->first;
    while (word + 1 < words->end && word_has(word, GENERIC | STRENGTHENS | LIMITING))
        word++;
    bool leans_on_it =
        word > words->first && word + 1 < words->end &&
        (word_has(word, PARTICIPLE) || word[-1].hyphen || word_equals(word, "sized"));
    return word < words->end && !leans_on_it ? feature + word->start : feature;
}

static const char *wording_of(const Reason *reason)
{
    const char *feature = reason->item.feature;
    if (!feature || count_words(feature) > MOST_PHRASE_WORDS ||
        text_names_a_person(feature, strlen(feature)))
        return reason->name;
    return without_generic_words(feature);
}

static PointKind kind_of_reason(const Reason *reason, uint32_t agree)
{
    const ItemEvidence *item = &reason->item;
    if (reason->relative)
        return evidence_balance(item) ? POINT_RELATIVE : POINT_DIVIDED;
    if (!item->tone)
        return POINT_MENTIONED;
    return agree == 1 && item->tone == PRAISE && !reason->supposed ? POINT_LONE : POINT_JUDGED;
}

Point point_of_reason(const Explanation *explanation, const Reason *reason)
{
    const ItemEvidence *item = &reason->item;
    uint32_t agree = item->tone == FAULT ? item->complaints : item->praise;
    Point point = {kind_of_reason(reason, agree),
                   wording_of(reason),
                   true,
                   item->tone,
                   agree,
                   reason->aspect,
                   item->quote,
                   reason};
    for (size_t t = 0; t < explanation->traits->count && !reason->relative; t++) {
        Point trait = point_of_trait(&explanation->traits->rows[t]);
        if (trait.kind == POINT_JUDGED && trait.tone == point.tone &&
            count_words(trait.phrase) >= count_words(point.phrase) &&
            share_a_word(trait.phrase, reason->name)) {
            trait.aspect = point.aspect;
            trait.reason = reason;
            return trait;
        }
    }
    return point;
}
