#include "write/point.h"

#include "extract/mentions.h"
#include "text/english.h"
#include "text/words.h"

#include <math.h>

enum { MOST_PHRASE_WORDS = 5 };
enum { FEWEST_TO_JUDGE = 3, FEWEST_TO_TRUST = 4, FEWEST_TO_BLAME = 6 }; /* Reviews. */

static const double NOTABLE_CONTRIBUTION = 0.08; /* In stars. */

bool reason_is_notable(const Reason *reason)
{
    return fabs(reason->contribution) >= NOTABLE_CONTRIBUTION;
}

size_t count_words(const char *text)
{
    size_t words = 1;
    for (; *text; text++)
        words += *text == ' ';
    return words;
}

/* As "liquorice" and "licorice" are. */
static bool are_spelled_alike(const char *one, const char *other)
{
    size_t length = strlen(one);
    return length > 6 && !strchr(one, ' ') && strncmp(one, other, 2) == 0 &&
           g_str_has_suffix(other, one + length - 5);
}

/* As "oatmeal" does "oats". */
static bool holds_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    return length > 3 && word[length - 1] == 's' ? memmem(text, strlen(text), word, length - 1)
                                                 : strstr(text, word);
}

bool points_overlap(const Point *a, const Point *b)
{
    if (!a->phrase || !b->phrase)
        return false;
    bool same_aspect = a->aspect != NO_ASPECT && a->aspect == b->aspect;
    bool locates = (a->kind == POINT_PLACE || b->kind == POINT_PLACE) && a->tone * b->tone >= 0;
    bool notes = a->kind == POINT_NOTE && b->kind == POINT_NOTE;
    return (same_aspect && !locates) || share_a_word(a->phrase, b->phrase) ||
           (notes && (holds_word(a->phrase, b->phrase) || holds_word(b->phrase, a->phrase) ||
                      are_spelled_alike(a->phrase, b->phrase)));
}

bool names_the_kind(const Explanation *explanation, const char *words)
{
    const char *kind = explanation->traits->full_kind;
    return kind && words &&
           (share_a_word(text_last_word(words), kind) ||
            (strchr(kind, ' ') && holds_word(kind, words)));
}

bool point_is_particular(const Point *point)
{
    if (!point->phrase || point->kind == POINT_QUALITY || point->tone == FAULT)
        return false;
    if (point->kind == POINT_PLACE)
        return strpbrk(point->phrase, G_CSET_A_2_Z) != NULL;
    return point->kind == POINT_NOTE || (point->telling && strchr(point->phrase, ' '));
}

bool point_is_attributive(const Point *point)
{
    if (point->kind != POINT_QUALITY || strchr(point->phrase, ' '))
        return false;
    const Meaning *meaning = text_meaning(point->phrase);
    return !(meaning && meaning->traits & PREDICATIVE);
}

bool point_is_absent_virtue(const Point *point)
{
    const Meaning *meaning =
        point->kind == POINT_JUDGED && point->tone == FAULT ? text_meaning(point->phrase) : NULL;
    return meaning && meaning->toned & NOUN && meaning->tone > 0;
}

bool point_is_absent_nuisance(const Point *point)
{
    bool praised = point->kind == POINT_RELATIVE
                       ? point->tone == FAULT
                       : point->kind != POINT_DIVIDED && point->tone == PRAISE;
    const Meaning *meaning = praised ? text_meaning(point->phrase) : NULL;
    return meaning && (meaning->traits & (BURDEN | MASS)) == (BURDEN | MASS);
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
    bool judges = kind == POINT_JUDGED || (kind == POINT_QUALITY && trait->tone == TRAIT_FAULT);
    return (Point){kind,
                   trait->text,
                   trait->definite ? "the " : "",
                   (Verdict)trait->tone,
                   judges ? trait->explicit : trait->reviews,
                   trait->aspect,
                   trait->quote,
                   .telling = trait->worth == WORTH_MUCH};
}

Point point_of_fact(const Trait *trait)
{
    bool counted = trait->fact == FACT_HAS_ONE && !trait->plural;
    if (!trait->fact || trait->tone == TRAIT_FAULT || trait->worth == WORTH_NOTHING)
        return (Point){0};
    const char *article = !counted ? "" : text_article(trait->text)[1] ? "an " : "a ";
    return (Point){trait->fact == FACT_NOTE ? POINT_NOTE : POINT_FEATURE,
                   trait->text,
                   article,
                   UNCLEAR,
                   trait->reviews,
                   NO_ASPECT,
                   trait->quote,
                   .telling = trait->worth == WORTH_MUCH};
}

/* A noun alone, such as "tea", does so only if it is often judged or in most reviews. A name does
 * so only as a place. */
bool trait_speaks_for_itself(const Explanation *explanation, const Trait *trait)
{
    if (trait->form != TRAIT_NOUN || trait->worth == WORTH_NOTHING)
        return trait->worth != WORTH_NOTHING;
    if (kind_of_trait(trait) == POINT_LOW_RATED)
        return trait->reviews >= FEWEST_TO_BLAME;
    if (strchr(trait->text, ' '))
        return trait->tone || !g_ascii_isupper(*trait->text);
    bool judged = trait->explicit >= FEWEST_TO_JUDGE && 3 * trait->explicit >= trait->reviews;
    bool central = 5 * trait->reviews >= 2 * explanation->reviews[OWNER_ITEM];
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
    bool leans_on_it = word > words->first && word + 1 < words->end &&
                       (word_has(word, PARTICIPLE) || word[-1].hyphen);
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
    if (reason->relative)
        return POINT_RELATIVE;
    if (!reason->item.tone)
        return POINT_MENTIONED;
    return agree <= 1 && reason->item.tone == PRAISE && !reason->supposed ? POINT_LONE
                                                                          : POINT_JUDGED;
}

Point point_of_evidence(const Reason *reason)
{
    const ItemEvidence *item = &reason->item;
    uint32_t agree = item->tone == FAULT ? item->complaints : item->praise;
    return (Point){kind_of_reason(reason, agree),
                   wording_of(reason),
                   "the ",
                   item->tone,
                   agree,
                   reason->aspect,
                   item->quote,
                   reason};
}

/* "Pool" is better said as "rooftop pool". */
static Point with_exact_words(const Traits *traits, Point point)
{
    for (size_t t = 0; t < traits->count; t++) {
        Point trait = point_of_trait(&traits->rows[t]);
        if (trait.kind == POINT_JUDGED && trait.tone == point.tone && trait.agree >= 2 &&
            count_words(trait.phrase) > count_words(point.phrase) &&
            share_a_word(text_last_word(trait.phrase), text_last_word(point.phrase)) &&
            traits->rows[t].worth != WORTH_NOTHING) {
            point.phrase = trait.phrase;
            point.quote = trait.quote;
            point.telling = trait.telling;
        }
    }
    return point;
}

/* Nobody says "praised for its lack of noise". */
static Point as_quality(Point point)
{
    if (point.kind == POINT_JUDGED && point.tone == PRAISE && g_str_equal(point.phrase, "noise")) {
        point.kind = POINT_QUALITY;
        point.phrase = "quiet";
        point.article = "";
    }
    return point;
}

/* Many mentions that move the score far are not all misread, though the word lists miss them. And a
 * stated need is answered with whatever is known. */
static bool is_beyond_doubt(const Point *point)
{
    return point->reason->link == LINK_STATED ||
           (point->agree >= (point->tone == FAULT ? 1 : 2) * FEWEST_TO_TRUST &&
            reason_is_notable(point->reason));
}

Point point_of_reason(const Explanation *explanation, const Reason *reason)
{
    const Traits *traits = explanation->traits;
    Point point = point_of_evidence(reason);
    if (!traits->reviews || !point.tone || reason->supposed)
        return point;
    const Consensus *consensus = traits_consensus(traits, reason->aspect, (TraitTone)point.tone);
    if (!consensus && !reason->relative && is_beyond_doubt(&point))
        return point;
    point.agree = consensus ? consensus->reviews : 0;
    if (reason->relative) {
        bool divided = point.tone == FAULT && !evidence_balance(&reason->item) &&
                       point.agree >= FEWEST_TO_JUDGE;
        const Consensus *either =
            consensus ? consensus : traits_consensus(traits, reason->aspect, TRAIT_PRAISE);
        if (either && g_str_has_prefix(text_last_word(either->wording), point.phrase))
            point.phrase = text_last_word(either->wording);
        point.kind = divided ? POINT_DIVIDED : POINT_RELATIVE;
        return point;
    }
    point.kind = kind_of_reason(reason, point.agree);
    point.phrase = consensus ? consensus->wording : point.phrase;
    return as_quality(with_exact_words(traits, point));
}
