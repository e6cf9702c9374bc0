#include "extract/builtin/builtin.h"
#include "extract/extractor.h"

static char *key(const ExtractorInput *input G_GNUC_UNUSED, fire_error **err G_GNUC_UNUSED)
{
    return g_strdup_printf("builtin %d", BUILTIN_VERSION);
}

static void *learn(const ExtractorInput *input, Mentions **mentions G_GNUC_UNUSED, fire_error **err)
{
    return lexicon_learn(input->reviews, input->encoder, input->options, err);
}

static GBytes *save(const void *state)
{
    return lexicon_to_bytes(state);
}

static void *load(GBytes *bytes, fire_error **err)
{
    return lexicon_from_bytes(bytes, err);
}

static Mentions *label(const void *state, const ExtractorInput *input, fire_error **err)
{
    return builtin_extract(state, input->reviews, input->options, err);
}

const Extractor builtin_extractor = {
    "builtin", key, learn, false, save, load, (GDestroyNotify)lexicon_free, label};
