#include "aspects/traits/venue.h"

#include "aspects/traits/cues.h"
#include "aspects/traits/phrase_search.h"
#include "text/english.h"

enum { LOCATING_BYTES = 32 };

/* Fewer reviews than this share may be telling of where else they went. */
static const double TOWN_SHARE = 0.12;

bool kind_is_venue(const char *kind)
{
    return kind && stem_is_cue(keyphrase_key(text_last_word(kind)), CUE_VENUE);
}

/* "A hotel in Lisbon", "our stay in Lisbon"; but not "as happened to us in Porto". */
static bool locates_the_venue(const OpinionContext *item, const Occurrence *at)
{
    if (!(at->usages & USED(USAGE_LOCATED)))
        return false;
    size_t reach = MIN(at->passage.start, LOCATING_BYTES);
    words_read(item->scratch, item->reviews->rows[at->row].text + at->passage.start - reach, reach);
    for (const Word *word = item->scratch->first; word < item->scratch->end; word++)
        if (word_is_cue(word, CUE_VENUE) || word_is_cue(word, CUE_STAY))
            return true;
    return false;
}

static bool is_where_it_stands(const OpinionContext *item, const Posting *posting)
{
    for (const Occurrence *at = occurrence_at(item->own, posting->last); at;
         at = occurrence_at(item->own, at->previous))
        if (locates_the_venue(item, at))
            return true;
    return posting->reviews >= 2 && count_uses(item, posting, USAGE_LOCATED);
}

/* Reviews also name the towns that they drove to. A name in full beats "NYC", and "SF" will not do.
 */
static size_t merit_as_town(FormContext forms, const OpinionContext *item, uint32_t number)
{
    const Posting *posting = hash_index_row(item->own->postings, number);
    const Occurrence *last = occurrence_at(item->own, posting->last);
    if (posting->reviews < TOWN_SHARE * item->count ||
        !is_town(forms, hash_index_key(item->own->postings, number)) ||
        !is_where_it_stands(item, posting))
        return 0;
    size_t weight = last->passage.end - last->passage.start <= 2 ? 0
                    : last->usages & USED(USAGE_ACRONYM)         ? 1
                                                                 : 3;
    return weight * (2 * count_uses(item, posting, USAGE_LOCATED) + posting->reviews);
}

/* A place that other items' reviews know of is nobody's private words. Two must call it near, since
 * one walker's "close to" is another's taxi ride. */
static size_t merit_as_landmark(FormContext forms, const OpinionContext *item, uint32_t number)
{
    const Posting *posting = hash_index_row(item->own->postings, number);
    Candidate candidate = {hash_index_key(item->own->postings, number), posting};
    size_t uses = count_uses(item, posting, USAGE_PLACE);
    float shares[USAGES];
    Form form;
    bool known = uses >= 2 &&
                 keyphrase_usages(forms.usual, candidate.key, shares) > posting->reviews + 2 &&
                 shares[USAGE_WHOLE] >= 0.5f && shares[USAGE_PLACE] > shares[USAGE_LOCATED];
    return known && form_of(forms, &candidate, &form) && form.form == TRAIT_PLACE
               ? (4 * uses + 2 * posting->reviews) * (1 + 3 * form.proper) + posting->length
               : 0;
}

static char *spell_town(const OpinionContext *item, uint64_t key)
{
    char *town = spell_key(item, key, USAGE_CAPITAL);
    return town ? town : spell_key(item, key, USAGE_ACRONYM);
}

static char *spell_landmark(FormContext forms, const OpinionContext *item, uint64_t key)
{
    Candidate candidate = {key, hash_index_find(item->own->postings, key)};
    Form form;
    if (!candidate.posting || !form_of(forms, &candidate, &form))
        return NULL;
    g_autofree char *name = spell_key(item, key, form.proper ? USAGE_CAPITAL : USAGE_NOUN);
    return name ? g_strconcat(form.definite && !strstr(name, "'s ") ? "the " : "", name, NULL)
                : NULL;
}

static char *find_landmarks(FormContext forms, const OpinionContext *item, const Traits *traits)
{
    size_t places = 0;
    uint64_t taken = 0;
    for (const Trait *trait = traits->rows; trait < traits->rows + traits->count; trait++)
        if (trait->form == TRAIT_PLACE && trait->tone != TRAIT_FAULT) {
            places++;
            taken = trait->key;
        }
    uint64_t key = places < 2 ? best_phrase(forms, item, merit_as_landmark, taken) : 0;
    g_autofree char *first = spell_landmark(forms, item, key);
    g_autofree char *second =
        first && !places
            ? spell_landmark(forms, item, best_phrase(forms, item, merit_as_landmark, key))
            : NULL;
    return first ? g_strjoin(" and ", first, second, NULL) : NULL;
}

char *spell_for_all_guests(const char *phrase)
{
    g_autoptr(Words) words = words_new();
    words_read(words, phrase, strlen(phrase));
    const Word *head = words->end - 1;
    const Word *first =
        words->first + (words->first < head && word_is_cue(words->first, CUE_VENUE) &&
                        (word_is_cue(head, CUE_PER_GUEST) || word_equals(head, "staff")));
    bool described =
        head == first || (word_can_be(head - 1, ADJECTIVE) && !word_has(head - 1, LIMITING));
    bool plural = word_is_cue(head, CUE_PER_GUEST) && !word_has(head, PLURAL) && described;
    return g_strconcat(phrase + first->start, plural ? "s" : "", NULL);
}

static void pluralize(char **phrase)
{
    g_autofree char *singular = *phrase;
    *phrase = spell_for_all_guests(singular);
}

/* "The smell of smoke" is no note of a hotel, and the tram is not its own. */
static void word_for_venue(Traits *traits)
{
    for (Trait *trait = traits->rows; trait < traits->rows + traits->count; trait++) {
        trait->fact = trait->fact == FACT_NOTE ? FACT_NONE : trait->fact;
        if (trait->form == TRAIT_NOUN &&
            stem_is_cue(keyphrase_key(text_last_word(trait->text)), CUE_NEARBY))
            trait->worth = WORTH_NOTHING;
        if (trait->form == TRAIT_NOUN && trait->tone && !trait->fact)
            pluralize(&trait->text);
    }
    for (size_t c = 0; c < traits->consensus_count; c++)
        pluralize(&traits->consensus[c].wording);
}

void describe_venue(FormContext forms, const OpinionContext *item, Traits *traits)
{
    traits->town = spell_town(item, best_phrase(forms, item, merit_as_town, 0));
    traits->landmarks = find_landmarks(forms, item, traits);
    word_for_venue(traits);
}
