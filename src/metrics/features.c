#include "metrics/features.h"

typedef struct {
    size_t outputs; /* That hold the feature. */
    size_t last;    /* 1 + the latest of them. */
} Use;

/* The literature's text is in lower case, with spaces around its punctuation. Other text is not. */
static uint32_t find_feature(const StringTable *features, const char *word)
{
    uint32_t feature = string_table_find(features, word);
    if (feature != NO_STRING)
        return feature;
    g_autofree char *bare = g_utf8_strdown(word, -1);
    return string_table_find(features, g_strstrip(g_strdelimit(bare, ".,;:!?\"()", ' ')));
}

static GStrv words_of(const char *output)
{
    return g_strsplit_set(output, " \t\r\n", -1);
}

static void note_uses(Use *uses, const StringTable *features, const char *output, size_t position)
{
    g_auto(GStrv) words = words_of(output);
    for (char **word = words; *word; word++) {
        uint32_t feature = find_feature(features, *word);
        if (feature != NO_STRING && uses[feature].last != position + 1)
            uses[feature] = (Use){uses[feature].outputs + 1, position + 1};
    }
}

bool feature_matches(const char *output, const char *truth, const StringTable *features)
{
    uint32_t wanted = truth ? string_table_find(features, truth) : NO_STRING;
    g_auto(GStrv) words = words_of(output);
    for (char **word = words; wanted != NO_STRING && *word; word++)
        if (find_feature(features, *word) == wanted)
            return true;
    return false;
}

FeatureUse feature_use(const char *const *outputs, size_t count, const StringTable *features)
{
    size_t kinds = string_table_count(features);
    g_autofree Use *uses = g_new0(Use, kinds);
    for (size_t p = 0; p < count; p++)
        note_uses(uses, features, outputs[p], p);

    /* A feature in c outputs is shared by c (c - 1) ordered pairs, so no pair need be visited. */
    double used = 0, shared = 0, n = (double)count;
    for (size_t f = 0; f < kinds; f++) {
        double c = (double)uses[f].outputs;
        used += c > 0;
        shared += c * (c - 1);
    }
    return (FeatureUse){used / (double)kinds, shared / (n * (n - 1))};
}
