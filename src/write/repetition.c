#include "write/repetition.h"

#include "aspects/lemmas.h"
#include "aspects/thesaurus.h"
#include "base/random.h"
#include "text/endings.h"

enum { SHARED_START = 5, KEYS_OF_A_WORD = 3, MOST_KEYS = 32 * KEYS_OF_A_WORD };

/** Texts that share a key repeat each other. */
typedef struct {
    uint32_t count;
    uint32_t keys[MOST_KEYS];
} WordKeys;

/* "Of" and "good" say nothing that could be said twice. */
static bool has_content(const Word *word)
{
    return !word->meaning.classes || word_can_be(word, NOUN) ||
           (word_can_be(word, ADJECTIVE | VERB) && !word_has(word, GENERIC) &&
            !word_can_be(word, DETERMINER | PREPOSITION | CONJUNCTION));
}

/* A topic joins "noisy" and "quiet", the thesaurus "price" and "value", and a shared start
 * "chocolatey" and "chocolate". */
static void add_keys(WordKeys *keys, const char *text, const Word *word, Words *scratch)
{
    g_autofree char *spelling = g_ascii_strdown(text + word->start, word->end - word->start);
    uint64_t thing =
        lemma_key(SIDE_TOPIC, word->meaning.topic ? word->meaning.topic : spelling, scratch);
    uint32_t synonyms = thesaurus_entry(thing);
    const char *space = strrchr(spelling, ' '); /* "Build quality" is one word. */
    keys->keys[keys->count++] = space ? ending_stem(space + 1, strlen(space + 1)) : word->stem;
    keys->keys[keys->count++] = synonyms ? synonyms : thing;
    if (strlen(spelling) >= SHARED_START)
        keys->keys[keys->count++] = hash_bytes(0, spelling, SHARED_START);
}

static WordKeys read_keys(const char *text)
{
    g_autoptr(Words) words = words_new(), scratch = words_new();
    words_read(words, text, strlen(text));
    WordKeys keys = {.count = 0};
    for (const Word *word = words->first;
         word < words->end && keys.count + KEYS_OF_A_WORD <= MOST_KEYS; word++)
        if (has_content(word))
            add_keys(&keys, text, word, scratch);
    return keys;
}

/* A planner sets the same few phrases against each other many times, and reading one costs a
 * microsecond. So each thread remembers those that it read last, in a place that their hash picks.
 */
enum { REMEMBERED_TEXTS = 8192, REMEMBERED_KEYS = 29 };

typedef struct {
    uint64_t text; /* Its hash. */
    uint32_t count;
    uint32_t keys[REMEMBERED_KEYS];
} RememberedKeys;

static RememberedKeys *place_of(uint64_t hash)
{
    static GPrivate own = G_PRIVATE_INIT(g_free);
    RememberedKeys *table = g_private_get(&own);
    if (!table)
        g_private_set(&own, table = g_new0(RememberedKeys, REMEMBERED_TEXTS));
    return &table[hash % REMEMBERED_TEXTS];
}

static void find_keys(const char *text, WordKeys *keys)
{
    uint64_t hash = hash_text(1, text);
    RememberedKeys *place = place_of(hash);
    if (place->text == hash) {
        keys->count = place->count;
        memcpy(keys->keys, place->keys, sizeof place->keys);
        return;
    }
    *keys = read_keys(text);
    if (keys->count <= REMEMBERED_KEYS) {
        *place = (RememberedKeys){hash, keys->count};
        memcpy(place->keys, keys->keys, sizeof place->keys);
    }
}

bool share_a_word(const char *one, const char *other)
{
    WordKeys left, right;
    find_keys(one, &left);
    find_keys(other, &right);
    for (size_t a = 0; a < left.count; a++)
        for (size_t b = 0; b < right.count; b++)
            if (left.keys[a] == right.keys[b])
                return true;
    return false;
}
