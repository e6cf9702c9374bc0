#include "aspects/traits/cues.h"

#include "base/hash_index.h"
#include "base/resource.h"

#include <pthread.h>

/* By stem, a bit for each Cue. */
static HashIndex *cues;
G_STATIC_ASSERT(CUES <= 64);

static void load_cues(void)
{
    cues = hash_index_new(sizeof(uint64_t));
    g_auto(GStrv) sections = g_strsplit(resource_text("src/aspects/traits/cues.txt"), "[", -1);
    g_assert(g_strv_length(sections) == 1 + CUES);
    g_autoptr(Words) words = words_new();
    for (Cue cue = 0; cue < CUES; cue++) {
        g_auto(GStrv) list = g_strsplit_set(g_strstrip(strchr(sections[1 + cue], '\n')), " \n", -1);
        for (char **text = list; *text; text++) {
            words_read(words, *text, strlen(*text));
            *(uint64_t *)hash_index_enter(cues, words->first->stem) |= UINT64_C(1) << cue;
        }
    }
}

bool stem_is_cue(uint64_t stem, Cue cue)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_cues);
    const uint64_t *bits = hash_index_find(cues, stem);
    return bits && *bits & UINT64_C(1) << cue;
}
