/* The sentences with the item's most telling words are cut into passages, and the grader reads
 * those. The best are well graded, and have words that the item's other reviews bear out. */
#include "aspects/excerpts/excerpt.h"

#include "aspects/excerpts/grader.h"
#include "aspects/excerpts/standalone.h"
#include "aspects/excerpts/telling.h"
#include "aspects/people.h"
#include "text/english.h"
#include "text/tags.h"

#include <math.h>

enum { MOST_SENTENCES = 120, MOST_GRADED = 120 };
enum { SHORT = 60, OPENING = 150, SAMPLE = 4000 }; /* In bytes. */
static const float LEAST_WORTH = 0.3f, TELLING_POWER = 0.4f;

/* What is left of its merit if it is part of a sentence, is from a hasty writer, has no clear
 * subject, or holds no mention. */
static const float CUT = 0.9f, HASTY = 0.8f, UNCLEAR_SUBJECT = 0.55f, UNCONFIRMED = 0.75f;

/* In stars. A complaint is quoted only from a low rating, and of an item that is not well liked. */
static const double HIGH_RATING = 4, FAIR_RATING = 3, LOW_RATING = 2.5, POOR_MEAN = 3.25;

typedef struct {
    FormContext forms;
    const OpinionContext *item;
    const Traits *traits;
    const HashIndex *words; /* The telling ones. */
    Words *sentence;
    GArray *found; /* Of Excerpt. */
    size_t graded;
} ExcerptSearch;

static TraitTone tone_of_review(const OpinionContext *item, uint32_t row)
{
    double rating = item->reviews->rows[row].rating;
    if (rating >= FAIR_RATING)
        return TRAIT_PRAISE;
    return rating <= LOW_RATING && item->sum < POOR_MEAN * item->count ? TRAIT_FAULT
                                                                       : TRAIT_NO_TONE;
}

/* "A dull thriller" says what the item's low ratings say. */
static bool is_of_whole_item(const ExcerptSearch *search, const Mention *mention)
{
    const char *topic = string_table_text(search->item->mentions->phrases, mention->topic);
    const Meaning *meaning = text_meaning(topic);
    uint64_t key = keyphrase_key(topic);
    return (meaning && meaning->traits & ITEM) ||
           (hash_index_find(search->item->own->postings, key) &&
            is_kind_of_item(search->forms, key));
}

/* One reviewer's complaint is no public reason, so several must make it. */
static bool is_shared(const ExcerptSearch *search, const Mention *mention)
{
    const Consensus *consensus =
        traits_consensus(search->traits, mention->item_aspect, TRAIT_FAULT);
    return (consensus && consensus->reviews >= SEVERAL_PEOPLE) ||
           (search->item->count >= 2 * SEVERAL_PEOPLE && is_of_whole_item(search, mention));
}

typedef struct {
    const Mention *first; /* NULL if the passage has none. */
    bool unfit; /* Its sentence has one of the other tone, or it is a complaint that few make. */
} PassageMentions;

static PassageMentions mentions_in(const ExcerptSearch *search, const TellingSentence *sentence,
                                   Span passage, TraitTone tone)
{
    const Mentions *mentions = search->item->mentions;
    PassageMentions found = {0};
    for (size_t m = mentions->first[sentence->row]; m < mentions->first[sentence->row + 1]; m++) {
        const Mention *mention = &mentions->rows[m];
        Span span = span_is_empty(mention->opinion) ? mention_quote(mention) : mention->opinion;
        found.unfit |= spans_overlap(span, sentence->span) && mention->tone * (float)tone < 0;
        if (!spans_overlap(span, span_moved(passage, sentence->span.start)))
            continue;
        found.first = found.first ? found.first : mention;
        found.unfit |= tone == TRAIT_FAULT && !is_shared(search, mention);
    }
    return found;
}

/* What a passage of each grade is worth as praise. Even a commonplace beats having no quote. */
static const float PRAISE_WORTH[GRADES] = {[GRADE_GENERIC] = 0.35f,
                                           [GRADE_SPECIFIC] = 1,
                                           [GRADE_EXCELLENT] = 1.5f,
                                           [GRADE_DESCRIPTION] = 0.2f};

static float worth_in_tone(Grades grades, TraitTone tone)
{
    float praise = 0;
    for (Grade grade = 0; grade < GRADES; grade++)
        praise += PRAISE_WORTH[grade] * grades.chance[grade];
    return tone == TRAIT_FAULT ? grades.chance[GRADE_COMPLAINT] : praise;
}

/* One who writes "i" and "dont" makes other slips too, which the grader may miss. The pattern has
 * no G_REGEX_OPTIMIZE, since threads that share it would race to compile it. */
static bool is_hasty(const char *review)
{
    static GRegex *signs;
    if (g_once_init_enter_pointer(&signs))
        g_once_init_leave_pointer(
            &signs,
            g_regex_new("(^|[a-z]{3}[.!?] +)[a-z]|\\bi\\b|\\b(do|did|does|ca|wo|is|was)nt\\b|"
                        "\\w [,.] |[a-z],[a-z]",
                        G_REGEX_RAW, 0, NULL));
    return g_regex_match_full(signs, review, (gssize)strnlen(review, SAMPLE), 0, 0, NULL, NULL);
}

/* Deep in a review, "it" or a phrase with no verb may be about whatever came just before. */
static bool may_be_of_anything(const ExcerptSearch *search, const TellingSentence *sentence,
                               WordRange passage)
{
    bool refers = search->forms.is_venue && word_has(passage.first, REFERS);
    return sentence->span.start > OPENING && (refers || !passage_has_verb(passage));
}

static float merit_of_form(const ExcerptSearch *search, const TellingSentence *sentence,
                           WordRange passage)
{
    bool whole = passage.first == search->sentence->first && passage.end == search->sentence->end;
    bool hasty = g_ascii_islower(*sentence->text) ||
                 is_hasty(search->item->reviews->rows[sentence->row].text);
    return (whole ? 1 : CUT) * (hasty ? HASTY : 1) *
           (may_be_of_anything(search, sentence, passage) ? UNCLEAR_SUBJECT : 1);
}

static void try_passage(ExcerptSearch *search, const TellingSentence *sentence, WordRange passage)
{
    TraitTone tone = tone_of_review(search->item, sentence->row);
    Span span = passage_span(passage);
    PassageMentions mentions = mentions_in(search, sentence, span, tone);
    float weight = weight_of_passage(search->words, passage);
    const Review *review = &search->item->reviews->rows[sentence->row];
    if (weight == 0 || mentions.unfit || (!mentions.first && review->rating < HIGH_RATING))
        return;

    const char *text = sentence->text + span.start;
    float worth = worth_in_tone(grade_passage(text, span.end - span.start), tone);
    search->graded++;
    if (worth < LEAST_WORTH ||
        !passage_stands_alone(search->forms, search->item, search->sentence, passage))
        return;
    float merit = worth * powf(1 + weight, TELLING_POWER) * (mentions.first ? 1 : UNCONFIRMED) *
                  merit_of_form(search, sentence, passage);
    Excerpt excerpt = {mentions.first ? mentions.first->item_aspect : NO_ASPECT, tone, merit,
                       g_strndup(text, span.end - span.start)};
    g_array_append_val(search->found, excerpt);
}

static void try_sentence(ExcerptSearch *search, const TellingSentence *sentence)
{
    keyphrase_words_read(search->sentence, sentence->text,
                         sentence->span.end - sentence->span.start);
    words_tag(search->sentence);
    g_autoptr(GArray) passages = passages_of(search->sentence);
    for (size_t p = 0; p < passages->len; p++)
        try_passage(search, sentence, g_array_index(passages, WordRange, p));
}

/* A question is no claim. */
static void try_sentences(ExcerptSearch *search)
{
    g_autoptr(GArray) sentences = telling_sentences(search->item, search->words);
    for (size_t s = 0, tried = 0;
         s < sentences->len && tried < MOST_SENTENCES && search->graded < MOST_GRADED; s++) {
        const TellingSentence *sentence = &g_array_index(sentences, TellingSentence, s);
        if (tone_of_review(search->item, sentence->row) &&
            sentence->text[sentence->span.end - sentence->span.start] != '?') {
            try_sentence(search, sentence);
            tried++;
        }
    }
}

static int by_excerpt_merit(const void *a, const void *b)
{
    const Excerpt *left = a, *right = b;
    if (left->merit != right->merit)
        return left->merit < right->merit ? 1 : -1;
    return strcmp(left->text, right->text);
}

/* The last places are kept for short ones, which fit any sentence. */
static bool has_room(const Traits *traits, const Excerpt *excerpt)
{
    size_t of_tone = 0, of_aspect = 0;
    for (const Excerpt *kept = traits->excerpts; kept < traits->excerpts + traits->excerpt_count;
         kept++) {
        if (strstr(kept->text, excerpt->text) && strlen(excerpt->text) > SHORT)
            return false;
        of_tone += kept->tone == excerpt->tone;
        of_aspect += kept->tone == excerpt->tone && kept->aspect == excerpt->aspect;
    }
    if (strlen(excerpt->text) <= SHORT)
        return traits->excerpt_count < MOST_EXCERPTS;
    return traits->excerpt_count < MOST_EXCERPTS && of_tone < MOST_EXCERPTS / 2 && of_aspect < 2;
}

void find_excerpts(FormContext forms, const OpinionContext *item, const GArray *candidates,
                   Traits *traits)
{
    g_autoptr(HashIndex) words = telling_words(forms, item, candidates, traits);
    g_autoptr(Words) sentence = words_new();
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(Excerpt));
    try_sentences(&(ExcerptSearch){forms, item, traits, words, sentence, found});
    g_array_sort(found, by_excerpt_merit);
    for (size_t e = 0; e < found->len; e++) {
        Excerpt excerpt = g_array_index(found, Excerpt, e);
        if (has_room(traits, &excerpt))
            traits->excerpts[traits->excerpt_count++] = excerpt;
        else
            g_free(excerpt.text);
    }
}
