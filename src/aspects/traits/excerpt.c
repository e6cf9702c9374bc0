/* A passage scores the log of how much commoner each of its words is in the item's other reviews
 * than in all reviews. The best ones that have a clear tone and stand alone are taken. */
#include "aspects/traits/excerpt.h"

#include "aspects/people.h"
#include "aspects/traits/cues.h"
#include "aspects/traits/explicit.h"
#include "aspects/traits/quote.h"
#include "aspects/traits/standalone.h"
#include "base/random.h"
#include "text/english.h"
#include "text/tags.h"

#include <math.h>

enum { MOST_WORDS_SCORED = 60, MOST_TRIED = 300, MOST_FOR_LONE_WORDS = 60 };
enum { LONGEST = 120, SHORT = 60 }; /* In bytes. */
static const double PRIOR_REVIEWS = 0.3, LONE_WORD_WEIGHT = 0.3, LEAST_MERIT = 0.25,
                    ONE_SIGN_WEIGHT = 0.4, CLAUSE_WEIGHT = 0.8;

/* A word in more than this share of all reviews, as "price" or "staff" is, tells nothing. */
static const double COMMONPLACE = 0.15;

/* In stars. A complaint is quoted only from a low rating, and of an item that is not well liked. */
static const double TOP_RATING = 4.5, HIGH_RATING = 4, FAIR_RATING = 3, LOW_RATING = 2.5,
                    POOR_MEAN = 3.25;

typedef struct {
    const char *text; /* The review's. */
    uint32_t row;
    Span span;
    double merit;

    const Posting *last_scored;
} Passage;

typedef struct {
    FormContext forms;
    const OpinionContext *item;
    Traits *traits;
    const Words *said; /* Its kind and town, which a sentence gives anyway. */
    HashIndex *passages;
} ExcerptSearch;

static TraitTone tone_of_review(const OpinionContext *item, uint32_t row)
{
    double rating = item->reviews->rows[row].rating;
    if (rating >= FAIR_RATING)
        return TRAIT_PRAISE;
    return rating <= LOW_RATING && item->sum < POOR_MEAN * item->count ? TRAIT_FAULT
                                                                       : TRAIT_NO_TONE;
}

/* "Recommended" and "definitely" can be rare by chance, and still tell nothing. A name is mostly
 * the item's own.  */
static bool is_telling_word(const ExcerptSearch *search, const Posting *word)
{
    for (const Word *said = search->said->first; said < search->said->end; said++)
        if (said->stem == word->stems[0])
            return false;
    if (is_proper_phrase(search->forms, word->stems[0]))
        return false;
    const Occurrence *at = occurrence_at(search->item->own, word->last);
    g_autofree char *spelling =
        g_ascii_strdown(search->item->reviews->rows[at->row].text + at->passage.start,
                        at->passage.end - at->passage.start);
    const Meaning *meaning = text_meaning(spelling);
    return !meaning ||
           (meaning->classes & (NOUN | ADJECTIVE) && !(meaning->traits & (GENERIC | VAGUE | ITEM)));
}

/* A careful writer starts with a capital, and the surest opinions come with the firmest ratings. */
static double merit_of_form(const Review *review, Span span)
{
    bool lukewarm = review->rating > LOW_RATING && review->rating < HIGH_RATING;
    return -0.8 * !g_ascii_isupper(review->text[span.start]) - 0.3 * lukewarm -
           0.02 * MAX(0, (int)(span.end - span.start) - 70);
}

static void score_passage(const ExcerptSearch *search, uint32_t row, Span span, const Posting *word,
                          double weight)
{
    const Review *review = &search->item->reviews->rows[row];
    if (span.end - span.start > LONGEST)
        return;
    Passage *passage =
        hash_index_enter(search->passages, hash_number(hash_number(row, span.start), span.end));
    double merit = passage->last_scored ? passage->merit : merit_of_form(review, span);
    if (passage->last_scored != word)
        *passage = (Passage){review->text, row, span, merit + weight, word};
}

/* In each sentence that holds it, and in each clause. */
static void score_word(const ExcerptSearch *search, const Posting *word, double weight)
{
    const OpinionContext *item = search->item;
    for (const Occurrence *at = occurrence_at(item->own, word->last); at;
         at = occurrence_at(item->own, at->previous)) {
        const char *text = item->reviews->rows[at->row].text;
        if (!tone_of_review(item, at->row))
            continue;
        score_passage(search, at->row, widen_passage(text, at->passage, ".!?\n"), word, weight);
        score_passage(search, at->row, widen_passage(text, at->passage, ".!?\n,;:"), word,
                      CLAUSE_WEIGHT * weight);
    }
}

static void score_shared_words(const ExcerptSearch *search, const GArray *candidates)
{
    for (size_t c = 0, scored = 0; c < candidates->len && scored < MOST_WORDS_SCORED; c++) {
        const Candidate *word = &g_array_index(candidates, Candidate, c);
        double weight = log((word->posting->reviews - 0.5) / (word->expected + PRIOR_REVIEWS));
        if (weight > 0 && word->posting->length == 1 &&
            word->expected < COMMONPLACE * search->item->count + PRIOR_REVIEWS &&
            is_telling_word(search, word->posting)) {
            score_word(search, word->posting, weight);
            scored++;
        }
    }
}

/* Few reviews share few words, so there an uncommon word counts a little though only one has it. */
static void score_lone_words(const ExcerptSearch *search)
{
    const Occurrences *own = search->item->own;
    for (uint32_t p = 0; p < hash_index_count(own->postings); p++) {
        const Posting *word = hash_index_row(own->postings, p);
        if (word->length == 1 && word->reviews == 1 &&
            keyphrase_expected(search->forms.usual, own, p) <
                MIN(0.5, COMMONPLACE / 3 * search->item->count) &&
            is_telling_word(search, word))
            score_word(search, word, LONE_WORD_WEIGHT);
    }
}

/* Ties go by the words, which keeps the order of the rows out of it. */
static int by_merit(const void *a, const void *b)
{
    const Passage *left = a, *right = b;
    if (left->merit != right->merit)
        return left->merit < right->merit ? 1 : -1;
    return strcmp(left->text + left->span.start, right->text + right->span.start);
}

static GArray *rank_passages(const ExcerptSearch *search, const GArray *candidates)
{
    score_shared_words(search, candidates);
    if (search->item->count <= MOST_FOR_LONE_WORDS)
        score_lone_words(search);

    GArray *ranked = g_array_new(false, false, sizeof(Passage));
    for (uint32_t p = 0; p < hash_index_count(search->passages); p++) {
        const Passage *passage = hash_index_row(search->passages, p);
        if (passage->merit >= LEAST_MERIT)
            g_array_append_vals(ranked, passage, 1);
    }
    g_array_sort(ranked, by_merit);
    return ranked;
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

/* "The subway is great" */
static bool is_of_the_town(const ExcerptSearch *search, const Mention *mention)
{
    const char *topic = string_table_text(search->item->mentions->phrases, mention->topic);
    return search->traits->town && stem_is_cue(keyphrase_key(text_last_word(topic)), CUE_NEARBY);
}

typedef struct {
    const Mention *first; /* NULL if the passage has none. */
    bool unfit; /* One has the other tone, is of something else, or is a complaint that few make. */
} PassageMentions;

static PassageMentions mentions_in(const ExcerptSearch *search, const Passage *passage,
                                   TraitTone tone)
{
    const Mentions *mentions = search->item->mentions;
    PassageMentions found = {0};
    for (size_t m = mentions->first[passage->row]; m < mentions->first[passage->row + 1]; m++) {
        const Mention *mention = &mentions->rows[m];
        Span span = span_is_empty(mention->opinion)
                        ? (Span){mention->start, mention->start + mention->length}
                        : mention->opinion;
        if (span.start >= passage->span.end || span.end <= passage->span.start)
            continue;
        found.first = found.first ? found.first : mention;
        found.unfit |= mention->tone * (float)tone <= 0 || is_of_the_town(search, mention) ||
                       (tone == TRAIT_FAULT && !is_shared(search, mention));
    }
    return found;
}

/* How many of the tagger and the word lists find that tone; 0 if the words have the other too. */
static int count_signs(WordTones tones, const Mention *mention, TraitTone tone)
{
    if (tone == TRAIT_FAULT)
        return mention && tones.complaint >= 1 && tones.praise < 1 ? 2 : 0;
    return tones.complaint > 0 || tones.praise == 0
               ? 0
               : (mention != NULL) + (tones.praise > (mention ? 0.9f : 1));
}

/* Without the "and" or "also" that tied it to what went before. */
static PassageWords words_of(Words *words, const Passage *passage)
{
    keyphrase_words_read(words, passage->text + passage->span.start,
                         passage->span.end - passage->span.start);
    words_tag(words);
    const Word *first = words->first;
    while (first < words->end && (word_can_be(first, CONJUNCTION | COMMA) ||
                                  word_equals(first, "also") || word_equals(first, "so")))
        first++;
    bool starts_sentence =
        widen_passage(passage->text, passage->span, ".!?\n").start == passage->span.start;
    return (PassageWords){words, first, starts_sentence, passage->text[passage->span.end]};
}

/* A clause is no fair quote if "but" follows it. */
static bool is_taken_back(const Passage *passage)
{
    const char *rest = passage->text + passage->span.end;
    if (!*rest || !strchr(",;:", *rest))
        return false;
    g_autoptr(Words) words = words_new();
    words_read(words, rest,
               widen_passage(passage->text, passage->span, ".!?\n").end - passage->span.end);
    for (const Word *word = words->first; word < words->end; word++)
        if (word_can_be(word, BOUNDARY) && !word_has(word, RELATIVE | REFERS))
            return true;
    return false;
}

/* It has no text if the passage will not do. */
static Excerpt excerpt_of(const ExcerptSearch *search, const Passage *passage)
{
    TraitTone tone = tone_of_review(search->item, passage->row);
    PassageMentions mentions = mentions_in(search, passage, tone);
    bool sure = search->item->reviews->rows[passage->row].rating >= TOP_RATING &&
                g_ascii_isupper(passage->text[passage->span.start]);
    if (mentions.unfit || (!mentions.first && !sure))
        return (Excerpt){0};
    PassageWords read = words_of(search->item->scratch, passage);
    int signs = count_signs(tones_of_words(read.first, read.words->end), mentions.first, tone);
    if (signs < 2 - sure || is_taken_back(passage) ||
        !passage_stands_alone(search->forms.usual, read))
        return (Excerpt){0};
    return (Excerpt){mentions.first ? mentions.first->item_aspect : NO_ASPECT, tone,
                     (float)(passage->merit * (signs == 2 ? 1 : ONE_SIGN_WEIGHT)),
                     g_strndup(read.words->text + read.first->start,
                               read.words->end[-1].end - read.first->start)};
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
    g_autoptr(HashIndex) passages = hash_index_new(sizeof(Passage));
    g_autofree char *kind = g_strjoin(" ", traits->full_kind, traits->town, NULL);
    g_autoptr(Words) said = words_new();
    words_read(said, kind, strlen(kind));
    ExcerptSearch search = {forms, item, traits, said, passages};
    g_autoptr(GArray) ranked = rank_passages(&search, candidates);
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(Excerpt));
    for (size_t p = 0; p < MIN(ranked->len, MOST_TRIED) && found->len < 3 * MOST_EXCERPTS; p++) {
        Excerpt excerpt = excerpt_of(&search, &g_array_index(ranked, Passage, p));
        if (excerpt.text)
            g_array_append_val(found, excerpt);
    }
    g_array_sort(found, by_excerpt_merit);
    for (size_t e = 0; e < found->len; e++) {
        Excerpt excerpt = g_array_index(found, Excerpt, e);
        if (has_room(traits, &excerpt))
            traits->excerpts[traits->excerpt_count++] = excerpt;
        else
            g_free(excerpt.text);
    }
}
