#include "aspects/centroids.h"

#include "aspects/vectors.h"
#include "base/limits.h"
#include "base/random.h"

enum { CLUSTERING_FORMAT = 1 };

/* Floats are kept as their bits. */
#define CLUSTERING_TYPE "(ubbuua(tq)a(qyb)@au)"
#define STORED_TYPE "(ubbuua(tq)a(qyb)au)"

Clustering *clustering_new(void)
{
    Clustering *clustering = g_new0(Clustering, 1);
    clustering->known = hash_index_new(sizeof(uint16_t));
    clustering->centroids = g_array_new(false, false, sizeof(Centroid));
    clustering->vectors = g_array_new(false, false, sizeof(float));
    return clustering;
}

void clustering_free(Clustering *clustering)
{
    if (!clustering)
        return;
    hash_index_free(clustering->known);
    g_array_unref(clustering->centroids);
    g_array_unref(clustering->vectors);
    g_free(clustering);
}

void clustering_remember(Clustering *clustering, uint64_t key, uint16_t aspect)
{
    *(uint16_t *)hash_index_enter(clustering->known, key) = aspect;
}

void clustering_add_centroid(Clustering *clustering, Centroid centroid, const float *vector)
{
    g_array_append_val(clustering->centroids, centroid);
    g_array_append_vals(clustering->vectors, vector, clustering->width);
}

uint64_t clustering_topic_key(Side side, uint64_t topic, float tone)
{
    return hash_number(topic, 2 * side + (side == SIDE_FEATURE && tone < 0));
}

uint64_t clustering_description_key(const Word *word)
{
    return hash_number(word->key, ADJECTIVE);
}

const Centroid *clustering_nearest(const Clustering *clustering, const float *vector, Side side,
                                   float least)
{
    const Centroid *nearest = NULL;
    for (size_t l = 0; l < clustering->centroids->len; l++) {
        const Centroid *centroid = &g_array_index(clustering->centroids, Centroid, l);
        if (centroid->side != side)
            continue;
        float cosine =
            vector_dot(vector, &g_array_index(clustering->vectors, float, l * clustering->width),
                       clustering->width);
        if (cosine > least) {
            least = cosine;
            nearest = centroid;
        }
    }
    return nearest;
}

float *clustering_embed(const Clustering *clustering, Encoder *encoder, const char *const *texts,
                        size_t count, fire_error **err)
{
    size_t width = 0;
    g_autofree float *vectors = encoder_embed(encoder, texts, count, &width, err);
    if (vectors && width != clustering->width)
        return fail_null(err, FIRE_BAD_INPUT,
                         "the encoder gives vectors of %zu numbers, but the project was fitted "
                         "with one that gives %zu",
                         width, clustering->width);
    return g_steal_pointer(&vectors);
}

GBytes *clustering_to_bytes(const Clustering *clustering)
{
    GVariantBuilder known = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(tq)"));
    for (uint32_t k = 0; k < hash_index_count(clustering->known); k++)
        g_variant_builder_add(&known, "(tq)", hash_index_key(clustering->known, k),
                              *(uint16_t *)hash_index_row(clustering->known, k));
    GVariantBuilder centroids = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(qyb)"));
    for (size_t l = 0; l < clustering->centroids->len; l++) {
        const Centroid *centroid = &g_array_index(clustering->centroids, Centroid, l);
        g_variant_builder_add(&centroids, "(qyb)", centroid->aspect, centroid->side,
                              centroid->citable);
    }
    GVariant *vectors = g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, clustering->vectors->data,
                                                  clustering->vectors->len, sizeof(float));
    g_autoptr(GVariant) all = g_variant_ref_sink(g_variant_new(
        CLUSTERING_TYPE, CLUSTERING_FORMAT, clustering->linked, clustering->complete,
        (uint32_t)clustering->aspects, (uint32_t)clustering->width, &known, &centroids, vectors));
    return g_variant_get_data_as_bytes(all);
}

static bool read_known(Clustering *clustering, GVariantIter *known)
{
    uint64_t key = 0;
    uint16_t aspect = 0;
    while (g_variant_iter_next(known, "(tq)", &key, &aspect)) {
        if (aspect >= clustering->aspects && aspect != NO_ASPECT)
            return false;
        clustering_remember(clustering, key, aspect);
    }
    return true;
}

static bool read_centroids(Clustering *clustering, GVariantIter *centroids, GVariant *vectors)
{
    size_t floats = 0;
    const float *vector = g_variant_get_fixed_array(vectors, &floats, sizeof(float));
    if (floats != g_variant_iter_n_children(centroids) * clustering->width)
        return false;

    Centroid centroid = {0};
    gboolean citable = false;
    while (g_variant_iter_next(centroids, "(qyb)", &centroid.aspect, &centroid.side, &citable)) {
        if (centroid.aspect >= clustering->aspects || !vector)
            return false;
        centroid.citable = citable;
        clustering_add_centroid(clustering, centroid, vector);
        vector += clustering->width;
    }
    return true;
}

Clustering *clustering_from_bytes(GBytes *bytes, fire_error **err)
{
    g_autoptr(GVariant) all =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(STORED_TYPE), bytes, false));
    uint32_t format = 0, aspects = 0, width = 0;
    gboolean linked = false, complete = false;
    g_autoptr(GVariantIter) known = NULL;
    g_autoptr(GVariantIter) centroids = NULL;
    g_autoptr(GVariant) vectors = NULL;
    g_variant_get(all, CLUSTERING_TYPE, &format, &linked, &complete, &aspects, &width, &known,
                  &centroids, &vectors);

    g_autoptr(Clustering) clustering = clustering_new();
    clustering->linked = linked;
    clustering->complete = complete;
    clustering->aspects = aspects;
    clustering->width = width;
    if (format != CLUSTERING_FORMAT || aspects > 2 * MAX_ASPECTS ||
        !g_variant_is_normal_form(all) || !read_known(clustering, known) ||
        !read_centroids(clustering, centroids, vectors))
        return fail_null(err, FIRE_BAD_INPUT, "the clusters of the aspects are damaged");
    return g_steal_pointer(&clustering);
}
