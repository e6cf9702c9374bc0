#include "extract/builtin/tagger.h"

#include "base/random.h"
#include "base/resource.h"
#include "text/convnet/convnet.h"

static const char WEIGHTS[] = "src/extract/builtin/model/tagger.bin";
enum { LAYERS = 6 };

struct Tagger {
    ConvNet *net;
};

Tagger *tagger_new(void)
{
    size_t scores = sizeof(PieceScores) / sizeof(float);
    Tagger tagger = {convnet_new(convnet_weights(resource_text(WEIGHTS), LAYERS, scores))};
    return g_memdup2(&tagger, sizeof tagger);
}

void tagger_free(Tagger *tagger)
{
    if (tagger)
        convnet_free(tagger->net);
    g_free(tagger);
}

uint64_t tagger_fingerprint(void)
{
    const Resource *weights = resource_find(WEIGHTS);
    return hash_bytes(0, weights->text, weights->size);
}

GArray *tagger_read(const Tagger *tagger, const char *line, size_t length, Tag column)
{
    size_t room = length + 2;
    g_autofree uint32_t *pieces = g_new(uint32_t, room);
    g_autofree Span *words = g_new(Span, room);
    size_t count = wordpiece_encode_words(convnet_tokenizer(), line, length, pieces, words, room);

    g_autofree PieceScores *scores = g_new(PieceScores, count);
    convnet_run(tagger->net, pieces, count, (float *)scores);
    return triplets_decode(&(ScoredLine){line, scores + 1, words + 1, count - 2}, column);
}
