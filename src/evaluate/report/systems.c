#include "evaluate/report/systems.h"

static const struct {
    const char *key, *label;
} ours[] = {
    {"fire", "FIRE"},
    {"majority", "Commonest class"},
    {"bias", "Biases alone"},
    {"mf", "Factorisation"},
    {"placebo", "Placebo"},
    {"popular", "Most popular"},
    {"retrieval", "Retrieval"},
    {"knn", "Item kNN"},
    {"ease", "EASE"},
    {"trait_placebo", "Traits shuffled"},
    {"by_rating", "FIRE by rating"},
    {"by_choice", "FIRE by choice"},
    {"random_sentence", "A real sentence"},
};

static const char *our_label(const char *system)
{
    for (size_t s = 0; s < G_N_ELEMENTS(ours); s++)
        if (g_str_equal(ours[s].key, system))
            return ours[s].label;
    return NULL;
}

bool system_is_ours(const char *system)
{
    return our_label(system) != NULL;
}

const char *system_label(const char *system)
{
    return our_label(system) ? our_label(system) : system;
}

GPtrArray *systems_in_order(const json_t *report)
{
    json_t *systems = json_object_get(report, "systems"), *figures = NULL;
    GPtrArray *keys = g_ptr_array_new();
    if (json_object_get(systems, ours[0].key))
        g_ptr_array_add(keys, (char *)ours[0].key);
    const char *key = NULL;
    json_object_foreach (systems, key, figures)
        if (!system_is_ours(key))
            g_ptr_array_add(keys, (char *)key);
    for (size_t s = 1; s < G_N_ELEMENTS(ours); s++)
        if (json_object_get(systems, ours[s].key))
            g_ptr_array_add(keys, (char *)ours[s].key);
    return keys;
}
