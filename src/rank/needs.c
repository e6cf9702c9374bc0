#include "rank/needs.h"

#include "rank/text_phrases.h"
#include "rank/top_items.h"

enum { MOST_PARTS = 512, LIKE_KEYS = 12, FILTER_SIZE = 4096, SAMPLED_ITEMS = 500 };

/* The thing asked for counts for more than its quality: an untested cable is nearer to "durable
 * cable" than a durable strap is. But a thing that most items have, such as a room, is no such
 * test. */
static const float THING_WEIGHT = 3, WHOLE_WEIGHT = 2, QUALITY_WEIGHT = 1, MOST_ITEMS = 1 / 3.0f;

/* Where an aspect tells how good a common thing is, the bare word says little. */
static const float WORDS_WORTH = 0.75f, WORDS_WORTH_BESIDE_ASPECT = 0.2f;
static const float TONE_WORTH = 1.5f, MOST_FROM_TONE = 1;

static const float LEAST_SIMILARITY = 0.7f, LEAST_FOR_WHOLE = 0.8f, LIKE_KEY_WORTH = 0.9f;

typedef struct {
    size_t need;
    const char *words;
    uint16_t aspect;
    float weight, words_worth;
    bool is_thing, is_whole;
    bool is_guess; /* The aspect that the need is nearest to, though none of its words is. */
} NeedPart;

typedef struct {
    uint32_t key, part;
    float similarity;
} PartKey;

struct Needs {
    const Aspects *aspects;
    const char **texts;
    NeedPart parts[MOST_PARTS];
    size_t part_count;
    GArray *keys;
    bool may_want[FILTER_SIZE]; /* By key, so that most of an item's words cost one look. */
    GStringChunk *words;
};

void needs_free(Needs *needs)
{
    if (!needs)
        return;
    g_free(needs->texts);
    g_array_unref(needs->keys);
    g_string_chunk_free(needs->words);
    g_free(needs);
}

/* Meeting them */

typedef struct {
    float strength;
    uint32_t key;
    NeedSource source;
} FoundWord;

/* The surest word wins, and a fault counts only where nothing speaks for the item. */
static void note_word(FoundWord *best, FoundWord found)
{
    if (found.strength != 0 && (best->strength == 0 || found.strength > best->strength))
        *best = found;
}

static void find_in_row(const Needs *needs, SparseRow row, bool text_counts, FoundWord *of_part)
{
    const PartKey *keys = (const PartKey *)needs->keys->data;
    for (size_t e = 0; e < row.count; e++) {
        const Cell *word = sparse_entry(row, e);
        for (size_t k = 0; needs->may_want[word->column % FILTER_SIZE] && k < needs->keys->len;
             k++) {
            if (keys[k].key != word->column)
                continue;
            float in_reviews = keys[k].similarity * word[WORD_IN_REVIEWS].value;
            float in_text = text_counts ? keys[k].similarity * word[WORD_IN_TEXT].value : 0;
            note_word(&of_part[keys[k].part], (FoundWord){in_reviews, word->column, NEED_IN_TRAIT});
            note_word(&of_part[keys[k].part], (FoundWord){in_text, word->column, NEED_IN_CATALOG});
        }
    }
}

static void find_words(const Needs *needs, const NeedIndex *words, uint32_t item,
                       FoundWord *of_part)
{
    find_in_row(needs, sparse_row(&words->fitted, item), !words->changed[item], of_part);
    find_in_row(needs, sparse_row(&words->added, item), true, of_part);
}

static double add_match(GArray *matches, NeedMatch match)
{
    if (matches && match.share != 0)
        g_array_append_val(matches, match);
    return match.share;
}

static double share_by_tone(const NeedPart *part, const ItemRatings *ratings, uint32_t item)
{
    if (part->aspect == NO_ASPECT || !ratings->width)
        return 0;
    double tone = TONE_WORTH * item_ratings_tones(ratings, item)[part->aspect];
    return part->weight * CLAMP(tone, -MOST_FROM_TONE, MOST_FROM_TONE);
}

double needs_met(const Needs *needs, const NeedIndex *words, const RankedItems *items,
                 uint32_t item, GArray *matches)
{
    FoundWord found[MOST_PARTS];
    memset(found, 0, needs->part_count * sizeof *found);
    find_words(needs, words, item, found);

    double sum = 0;
    for (size_t p = 0; p < needs->part_count; p++) {
        const NeedPart *part = &needs->parts[p];
        const char *need = needs->texts[part->need];
        sum += add_match(matches,
                         (NeedMatch){need, part->words, found[p].source, NO_ASPECT, found[p].key,
                                     part->weight * part->words_worth * found[p].strength});
        if (part->aspect != NO_ASPECT)
            sum += add_match(matches,
                             (NeedMatch){need, needs->aspects->rows[part->aspect].name,
                                         NEED_IN_ASPECT, part->aspect,
                                         .share = share_by_tone(part, &items->ratings, item)});
    }
    return sum;
}

double needs_ceiling(const Needs *needs, const RankedItems *items, uint32_t item)
{
    double sum = 0;
    for (const NeedPart *part = needs->parts; part < needs->parts + needs->part_count; part++)
        sum += part->weight * part->words_worth + share_by_tone(part, &items->ratings, item);
    return sum;
}

double needs_bound(const Needs *needs)
{
    double sum = 0;
    for (const NeedPart *part = needs->parts; part < needs->parts + needs->part_count; part++)
        sum +=
            part->weight * (part->words_worth + (part->aspect == NO_ASPECT ? 0 : MOST_FROM_TONE));
    return sum;
}

/* Reading them */

static void want_key(Needs *needs, size_t part, uint32_t key, float similarity)
{
    g_array_append_vals(needs->keys, &(PartKey){key, (uint32_t)part, similarity}, 1);
    needs->may_want[key % FILTER_SIZE] = true;
}

static bool add_part(Needs *needs, NeedPart part)
{
    if (needs->part_count == MOST_PARTS)
        return false;
    part.words = g_string_chunk_insert(needs->words, part.words);
    needs->parts[needs->part_count++] = part;
    return true;
}

static bool most_items_have(const RankedItems *items, uint16_t aspect)
{
    size_t reviewed = 0, have = 0;
    for (size_t i = 0; aspect != NO_ASPECT && i < items->count;
         i += items->count / SAMPLED_ITEMS + 1) {
        reviewed += profile_votes(items->profiles[i]) > 0;
        have += profile_totals(items->profiles[i], aspect)->mentions > 0;
    }
    return (float)have > MOST_ITEMS * (float)reviewed;
}

/* Out of its phrase a word can mean something else: the "cable" of "cable car" is no television. So
 * its aspect must be the whole need's, or be named by it, or be what the quality always tells of.
 */
static bool speaks_of(const NeedReader *reader, const Keyphrase *word, uint16_t aspect,
                      uint16_t of_need)
{
    const Meaning *meaning = dictionary_find(word->key);
    return aspect == of_need || trait_key(reader->aspects->rows[aspect].name) == word->key ||
           (!keyphrase_has(word, USAGE_NOUN) && meaning && meaning->topic &&
            (meaning->classes & ADJECTIVE));
}

static bool add_word(Needs *needs, const NeedReader *reader, size_t need, uint16_t of_need,
                     const Keyphrase *word, fire_error **err)
{
    g_autofree char *words = phrase_words(word, needs->texts[need]);
    uint16_t aspect = NO_ASPECT;
    if (!reader->find_aspect(reader->source, words, &aspect, err))
        return false;
    if (aspect != NO_ASPECT && !speaks_of(reader, word, aspect, of_need))
        aspect = NO_ASPECT;
    bool is_common = most_items_have(reader->items, aspect);
    bool is_thing = !is_common && keyphrase_has(word, USAGE_NOUN);
    if (add_part(needs, (NeedPart){need, words, aspect, is_thing ? THING_WEIGHT : QUALITY_WEIGHT,
                                   is_common ? WORDS_WORTH_BESIDE_ASPECT : WORDS_WORTH, is_thing}))
        want_key(needs, needs->part_count - 1, short_key(word->key), 1);
    return true;
}

static void add_whole(Needs *needs, size_t need, const GArray *phrases)
{
    if (phrases->len < 2 ||
        !add_part(needs, (NeedPart){need, needs->texts[need], NO_ASPECT, WHOLE_WEIGHT, WORDS_WORTH,
                                    .is_whole = true}))
        return;
    size_t longest = 1;
    for (size_t p = 0; p < phrases->len; p++)
        longest = MAX(longest, keyphrase_length(&g_array_index(phrases, Keyphrase, p)));
    for (size_t p = 0; p < phrases->len; p++) {
        const Keyphrase *phrase = &g_array_index(phrases, Keyphrase, p);
        if (keyphrase_length(phrase) > 1)
            want_key(needs, needs->part_count - 1, short_key(phrase->key),
                     (float)keyphrase_length(phrase) / (float)longest);
    }
}

static bool add_need(Needs *needs, const NeedReader *reader, size_t need, uint16_t aspect,
                     fire_error **err)
{
    size_t first = needs->part_count;
    g_autoptr(GArray) phrases = text_phrases(needs->texts[need]);
    for (size_t p = 0; p < phrases->len; p++) {
        const Keyphrase *phrase = &g_array_index(phrases, Keyphrase, p);
        if (keyphrase_length(phrase) == 1 && !add_word(needs, reader, need, aspect, phrase, err))
            return false;
    }
    add_whole(needs, need, phrases);

    for (size_t p = first; p < needs->part_count; p++)
        aspect = needs->parts[p].aspect == aspect ? NO_ASPECT : aspect;
    if (aspect != NO_ASPECT)
        add_part(needs,
                 (NeedPart){need, needs->texts[need], aspect, QUALITY_WEIGHT, .is_guess = true});
    return true;
}

/* "Cheap tuner" is near "tuner", but that is its word's to find. */
static bool is_wanted_by_a_word(const Needs *needs, size_t need, uint32_t key)
{
    for (size_t k = 0; k < needs->keys->len; k++) {
        const PartKey *wanted = &g_array_index(needs->keys, PartKey, k);
        if (wanted->key == key && needs->parts[wanted->part].need == need &&
            !needs->parts[wanted->part].is_whole)
            return true;
    }
    return false;
}

/* The encoder puts a quality near its opposite, so one that has an aspect is left to that. */
static void want_like_keys(Needs *needs, const NeedIndex *words, size_t place, const float *vector)
{
    const NeedPart *part = &needs->parts[place];
    if (part->aspect != NO_ASPECT && !part->is_thing)
        return;
    ScoredItem rows[LIKE_KEYS];
    TopItems nearest = {rows, LIKE_KEYS};
    for (uint32_t k = 0; k < words->key_count; k++)
        top_items_offer(&nearest, k, need_index_similarity(words, k, vector));
    for (size_t n = 0; n < nearest.count; n++) {
        uint32_t key = words->keys[rows[n].item];
        if (rows[n].score >= (part->is_whole ? LEAST_FOR_WHOLE : LEAST_SIMILARITY) &&
            !is_wanted_by_a_word(needs, part->need, key))
            want_key(needs, place, key, LIKE_KEY_WORTH * (float)rows[n].score);
    }
}

static bool add_like_keys(Needs *needs, const NeedReader *reader, fire_error **err)
{
    if (!needs->part_count || !reader->words->key_count)
        return true;
    const char *texts[MOST_PARTS];
    for (size_t p = 0; p < needs->part_count; p++)
        texts[p] = needs->parts[p].words;
    size_t width = 0;
    g_autofree float *vectors =
        encoder_embed(reader->encoder, texts, needs->part_count, &width, err);
    for (size_t p = 0; vectors && width == reader->words->width && p < needs->part_count; p++)
        want_like_keys(needs, reader->words, p, vectors + p * width);
    return vectors != NULL;
}

/* Stops once each part has been found. A guess has no words to find. */
static void find_anywhere(const Needs *needs, const NeedReader *reader, FoundWord *of_part)
{
    size_t part = 0;
    for (uint32_t item = 0; item < reader->items->count && part < needs->part_count; item++) {
        if (reader->items->ids[item])
            find_words(needs, reader->words, item, of_part);
        while (part < needs->part_count &&
               (of_part[part].strength > 0 || needs->parts[part].is_guess))
            part++;
    }
}

/* A need whose thing no item has, as in "a friendly pony", is met by none. Otherwise its weight
 * goes to the parts that some item could meet. */
static void settle_need(Needs *needs, size_t need, const FoundWord *anywhere, StatedNeed *stated)
{
    float total = 0;
    bool lacks_thing = false, has_whole = false;
    for (size_t p = 0; p < needs->part_count; p++) {
        NeedPart *part = &needs->parts[p];
        if (part->need != need)
            continue;
        bool in_words = anywhere[p].strength > 0;
        if (part->is_guess && has_whole)
            part->aspect = stated->aspect = NO_ASPECT;
        part->weight *= in_words || part->aspect != NO_ASPECT ? 1 : 0;
        lacks_thing |= part->is_thing && part->weight == 0;
        has_whole |= part->is_whole && in_words;
        stated->in_words |= in_words;
        total += part->weight;
    }
    stated->in_words &= has_whole || !lacks_thing;
    bool is_met = total > 0 && (stated->in_words || stated->aspect != NO_ASPECT);
    for (size_t p = 0; p < needs->part_count; p++)
        if (needs->parts[p].need == need)
            needs->parts[p].weight *= is_met ? 1 / total : 0;
}

Needs *needs_new(const NeedReader *reader, StatedNeed *stated, size_t count, fire_error **err)
{
    g_autoptr(Needs) needs = g_new0(Needs, 1);
    needs->aspects = reader->aspects;
    needs->texts = g_new(const char *, count);
    needs->keys = g_array_new(false, false, sizeof(PartKey));
    needs->words = g_string_chunk_new(256);
    for (size_t n = 0; n < count; n++) {
        needs->texts[n] = stated[n].text;
        if (!add_need(needs, reader, n, stated[n].aspect, err))
            return NULL;
    }
    if (!add_like_keys(needs, reader, err))
        return NULL;

    FoundWord anywhere[MOST_PARTS] = {0};
    find_anywhere(needs, reader, anywhere);
    for (size_t n = 0; n < count; n++)
        settle_need(needs, n, anywhere, &stated[n]);
    return g_steal_pointer(&needs);
}
