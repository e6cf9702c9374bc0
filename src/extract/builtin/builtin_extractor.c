#include "extract/builtin/builtin.h"

/* Part of the stage's key: raise it when the same weights would give other mentions. */
enum { BUILTIN_VERSION = 6 };

static char *key(const ExtractorInput *input G_GNUC_UNUSED, fire_error **err G_GNUC_UNUSED)
{
    return g_strdup_printf("builtin %d %" G_GUINT64_FORMAT, BUILTIN_VERSION, tagger_fingerprint());
}

static void *learn(const ExtractorInput *input G_GNUC_UNUSED, Mentions **mentions G_GNUC_UNUSED,
                   fire_error **err G_GNUC_UNUSED)
{
    return tagger_new();
}

/* The weights are in the library, so a project only notes which they were. */
GBytes *builtin_save(const void *state G_GNUC_UNUSED)
{
    char *note = key(NULL, NULL);
    return g_bytes_new_take(note, strlen(note));
}

/* Format 1 has a lexicon here, for rules that the tagger has replaced. */
void *builtin_load(GBytes *bytes G_GNUC_UNUSED, fire_error **err G_GNUC_UNUSED)
{
    return tagger_new();
}

Mentions *builtin_label(const void *state, const ExtractorInput *input, fire_error **err)
{
    return builtin_extract(state, input->reviews, input->options, err);
}

const Extractor builtin_extractor = {
    "builtin",    key, learn, false, builtin_save, builtin_load, (GDestroyNotify)tagger_free,
    builtin_label};
