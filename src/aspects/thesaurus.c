#include "aspects/thesaurus.h"

#include "aspects/lemmas.h"
#include "base/resource.h"

#include <pthread.h>

/* By key, the number of the topic's line. */
static HashIndex *entries;

static void load_entries(void)
{
    entries = hash_index_new(sizeof(uint32_t));
    g_auto(GStrv) lines = g_strsplit(resource_text("src/aspects/thesaurus.txt"), "\n", -1);
    g_autoptr(Words) words = words_new();
    for (uint32_t line = 0; lines[line]; line++) {
        g_auto(GStrv) names = g_strsplit(*lines[line] == '#' ? "" : lines[line], ", ", -1);
        for (char **name = names; *name; name++)
            *(uint32_t *)hash_index_enter(entries, lemma_key(SIDE_TOPIC, *name, words)) = line + 1;
    }
}

uint32_t thesaurus_entry(uint64_t key)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_entries);
    const uint32_t *entry = hash_index_find(entries, key);
    return entry ? *entry : 0;
}
