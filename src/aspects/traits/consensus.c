#include "aspects/traits/consensus.h"

#include "aspects/people.h"
#include "aspects/traits/cues.h"

#include "base/random.h"
#include "text/english.h"

enum { FEWEST_PEOPLE = 2, MOST_WORDS = 4 };

/* "Friendly staff" stands for "staff" if it has this share of its reviews. */
static const double TYPICAL_SHARE = 0.25;

/* The reviews that judge one aspect, with one tone, by one topic or one feature. */
typedef struct {
    uint16_t aspect;
    TraitTone tone;
    bool is_feature;
    uint32_t reviews, last_row, plurals;
    People people;
    const char *singular, *plural;
} Wording;

typedef struct {
    uint64_t key; /* The same for its singular and its plural; 0 if it is not fit to print. */
    bool plural, known;
    bool nuisance; /* "Traffic noise" is not what its praise is of. */
} PhraseKey;

typedef struct {
    const OpinionContext *item;
    HashIndex *keys;     /* A PhraseKey by the phrase's number. */
    HashIndex *wordings; /* Of Wording. */
} WordingCounts;

/* "Great location" only says how good, and nobody chooses a beer for its "white head". */
static PhraseKey key_of_text(Words *words, const char *text)
{
    keyphrase_words_read(words, text, strlen(text));
    PhraseKey phrase = {0, word_has(words->end - 1, PLURAL), true};
    phrase.nuisance = words->first + 1 < words->end && words->end[-1].meaning.tone < 0 &&
                      !strstr(text, " of ") && !word_has(words->first, SCALAR);
    bool fragment = words->first + 1 < words->end && word_has(words->first, PARTICIPLE) &&
                    words->first->meaning.tone == 0; /* "[Good] sized rooms" */
    if (fragment || words->end - words->first > MOST_WORDS || word_has(words->first, GENERIC) ||
        word_is_cue(words->first, CUE_COLOR) ||
        (word_is_cue(words->first, CUE_EASE) && word_has(words->end - 1, GERUND)))
        return phrase;
    for (const Word *word = words->first; word < words->end; word++)
        phrase.key = hash_number(phrase.key, word->stem);
    return phrase;
}

static void count_wording(WordingCounts *counts, uint32_t row, const Mention *mention,
                          bool is_feature)
{
    uint32_t number = is_feature ? mention->feature : mention->topic;
    if (number == NO_STRING)
        return;
    const char *text = string_table_text(counts->item->mentions->phrases, number);
    PhraseKey *phrase = hash_index_enter(counts->keys, hash_number(0, number));
    if (!phrase->known)
        *phrase = key_of_text(counts->item->scratch, text);
    if (!phrase->key || (phrase->nuisance && mention->tone > 0))
        return;

    TraitTone tone = mention->tone > 0 ? TRAIT_PRAISE : TRAIT_FAULT;
    Wording *wording = hash_index_enter(
        counts->wordings,
        hash_number(phrase->key, 4 * mention->item_aspect + 2 * is_feature + (tone > 0)));
    if (wording->reviews == 0)
        *wording = (Wording){mention->item_aspect, tone, is_feature};
    else if (wording->last_row == row)
        return;
    wording->reviews++;
    wording->last_row = row;
    wording->plurals += phrase->plural;
    *(phrase->plural ? &wording->plural : &wording->singular) = text;
    people_add(&wording->people, person_of(counts->item->reviews, row));
}

static void count_review(WordingCounts *counts, uint32_t row)
{
    const Mentions *mentions = counts->item->mentions;
    for (size_t m = mentions->first[row]; m < mentions->first[row + 1]; m++) {
        const Mention *mention = &mentions->rows[m];
        if (mention->item_aspect == NO_ASPECT || mention->tone == 0 ||
            !is_explicit(counts->item, row, mention))
            continue;
        count_wording(counts, row, mention, false);
        count_wording(counts, row, mention, true);
    }
}

static const char *spelling_of(const Wording *wording)
{
    return 2 * wording->plurals > wording->reviews ? wording->plural : wording->singular;
}

/* Ties go by the words, which keeps the order of the rows out of it. */
static int by_reviews(const void *a, const void *b)
{
    const Wording *left = a, *right = b;
    if (left->reviews != right->reviews)
        return left->reviews < right->reviews ? 1 : -1;
    int order = strcmp(spelling_of(left), spelling_of(right));
    return order ? order : left->tone - right->tone;
}

static GArray *shared_wordings(const OpinionContext *item)
{
    g_autoptr(HashIndex) keys = hash_index_new(sizeof(PhraseKey));
    g_autoptr(HashIndex) wordings = hash_index_new(sizeof(Wording));
    for (size_t r = 0; r < (size_t)item->count; r++)
        count_review(&(WordingCounts){item, keys, wordings}, item->rows[r]);

    GArray *shared = g_array_new(false, false, sizeof(Wording));
    for (uint32_t w = 0; w < hash_index_count(wordings); w++) {
        const Wording *wording = hash_index_row(wordings, w);
        if (wording->people.count >= FEWEST_PEOPLE)
            g_array_append_vals(shared, wording, 1);
    }
    g_array_sort(shared, by_reviews);
    return shared;
}

static const Wording *most_exact(const GArray *wordings, const Wording *topic)
{
    const Wording *all = (const Wording *)wordings->data;
    for (const Wording *other = all;
         other < all + wordings->len && other->reviews >= TYPICAL_SHARE * topic->reviews; other++)
        if (other->is_feature && other->aspect == topic->aspect && other->tone == topic->tone)
            return other;
    return topic;
}

/* A stout is not praised for its stout, nor a hotel for its trams. */
static bool names_a_part(FormContext forms, const char *text)
{
    uint64_t head = keyphrase_key(text_last_word(text));
    bool is_kind = !forms.is_venue && hash_index_find(forms.own->postings, head) &&
                   is_kind_of_item(forms, head);
    return !is_kind && !stem_is_cue(head, CUE_EMPTY) &&
           !(forms.is_venue && stem_is_cue(head, CUE_NEARBY)) &&
           !text_names_a_person(text, strlen(text));
}

void find_consensus(FormContext forms, const OpinionContext *item, Traits *traits)
{
    g_autoptr(GArray) wordings = shared_wordings(item);
    for (size_t w = 0; w < wordings->len && traits->consensus_count < MOST_CONSENSUSES; w++) {
        const Wording *widest = &g_array_index(wordings, Wording, w);
        if (traits_consensus(traits, widest->aspect, widest->tone))
            continue;
        const char *text = spelling_of(most_exact(wordings, widest));
        if (names_a_part(forms, text))
            traits->consensus[traits->consensus_count++] =
                (Consensus){widest->aspect, widest->tone, widest->reviews, g_strdup(text)};
    }
}
