#include "text/encoder.h"

#include "base/memory.h"
#include "text/download.h"
#include "text/transformer.h"
#include "text/transformer_files.h"

#include <math.h>
#include <pthread.h>

struct Encoder {
    fire_options *options;
    pthread_mutex_t lock;
    Transformer *transformer; /* NULL until the first text. */
    char *fingerprint;        /* NULL until asked for. */
    GHashTable *remembered;   /* From a text to its vector; NULL unless asked for. */
};

Encoder *encoder_new(const fire_options *options)
{
    Encoder *encoder = g_new0(Encoder, 1);
    encoder->options = options_copy(options);
    pthread_mutex_init(&encoder->lock, NULL);
    return encoder;
}

void encoder_free(Encoder *encoder)
{
    if (!encoder)
        return;
    transformer_free(encoder->transformer);
    g_clear_pointer(&encoder->remembered, g_hash_table_unref);
    g_free(encoder->fingerprint);
    pthread_mutex_destroy(&encoder->lock);
    fire_options_free(encoder->options);
    g_free(encoder);
}

static Transformer *load(const fire_options *options, fire_error **err)
{
    const char *given = options_text(options, OPT_ENCODER);
    if (given)
        return transformer_load(given, err);

    g_autofree char *folder = download_encoder(options, err);
    if (!folder)
        return NULL;
    Transformer *transformer = transformer_load(folder, err);
    if (!transformer)
        error_prefix(err, "the downloaded encoder is damaged; remove %s to fetch it again", folder);
    return transformer;
}

static const Transformer *loaded(Encoder *encoder, fire_error **err)
{
    pthread_mutex_lock(&encoder->lock);
    if (!encoder->transformer)
        encoder->transformer = load(encoder->options, err);
    const Transformer *transformer = encoder->transformer;
    pthread_mutex_unlock(&encoder->lock);
    return transformer;
}

char *encoder_fingerprint(Encoder *encoder, fire_error **err)
{
    const char *given = options_text(encoder->options, OPT_ENCODER);
    pthread_mutex_lock(&encoder->lock);
    if (!encoder->fingerprint)
        encoder->fingerprint =
            given ? transformer_folder_fingerprint(given, err) : download_fingerprint();
    char *fingerprint = g_strdup(encoder->fingerprint);
    pthread_mutex_unlock(&encoder->lock);
    return fingerprint;
}

static void scale_to_unit_length(float *vector, size_t width)
{
    double squares = 0;
    for (size_t d = 0; d < width; d++)
        squares += (double)vector[d] * vector[d];
    double length = fmax(sqrt(squares), 1e-12);
    for (size_t d = 0; d < width; d++)
        vector[d] = (float)(vector[d] / length);
}

static float *compute(const Encoder *encoder, const char *const *texts, size_t count,
                      fire_error **err)
{
    size_t width = transformer_width(encoder->transformer);
    float *vectors = transformer_run(encoder->transformer, texts, count, "embedding phrases",
                                     encoder->options, err);
    for (size_t t = 0; vectors && t < count; t++)
        scale_to_unit_length(vectors + t * width, width);
    return vectors;
}

void encoder_remember(Encoder *encoder)
{
    if (!encoder->remembered)
        encoder->remembered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static bool remember_unseen(Encoder *encoder, const char *const *texts, size_t count, size_t width,
                            fire_error **err)
{
    g_autoptr(GPtrArray) unseen = g_ptr_array_new();
    for (size_t t = 0; t < count; t++)
        if (!g_hash_table_contains(encoder->remembered, texts[t]))
            g_ptr_array_add(unseen, (char *)texts[t]);

    g_autofree float *vectors = compute(encoder, (const char **)unseen->pdata, unseen->len, err);
    for (size_t t = 0; vectors && t < unseen->len; t++)
        g_hash_table_insert(encoder->remembered, g_strdup(unseen->pdata[t]),
                            g_memdup2(vectors + t * width, width * sizeof *vectors));
    return vectors != NULL;
}

static float *compute_once(Encoder *encoder, const char *const *texts, size_t count, size_t width,
                           fire_error **err)
{
    pthread_mutex_lock(&encoder->lock);
    float *vectors = remember_unseen(encoder, texts, count, width, err)
                         ? try_new(float, count *width, err)
                         : NULL;
    for (size_t t = 0; vectors && t < count; t++)
        memcpy(vectors + t * width, g_hash_table_lookup(encoder->remembered, texts[t]),
               width * sizeof *vectors);
    pthread_mutex_unlock(&encoder->lock);
    return vectors;
}

float *encoder_embed(Encoder *encoder, const char *const *texts, size_t count, size_t *width,
                     fire_error **err)
{
    const Transformer *transformer = loaded(encoder, err);
    if (!transformer)
        return NULL;
    *width = transformer_width(transformer);
    return encoder->remembered ? compute_once(encoder, texts, count, *width, err)
                               : compute(encoder, texts, count, err);
}
