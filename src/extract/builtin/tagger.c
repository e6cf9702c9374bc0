#include "extract/builtin/tagger.h"

#include "base/random.h"
#include "base/resource.h"
#include "text/onnx.h"
#include "text/wordpiece.h"

static const char WEIGHTS[] = "src/extract/builtin/model/tagger.onnx";
static const char VOCABULARY[] = "src/extract/builtin/model/vocab.txt";

struct Tagger {
    WordPiece *tokenizer;
    Network *network;
};

Tagger *tagger_new(fire_error **err)
{
    const Resource *weights = resource_find(WEIGHTS);
    g_autoptr(Tagger) tagger = g_new0(Tagger, 1);
    tagger->tokenizer = wordpiece_new(resource_text(VOCABULARY), err);
    if (tagger->tokenizer)
        tagger->network = network_from_bytes(weights->text, weights->size, err);
    return tagger->network ? g_steal_pointer(&tagger) : NULL;
}

void tagger_free(Tagger *tagger)
{
    if (!tagger)
        return;
    wordpiece_free(tagger->tokenizer);
    network_free(tagger->network);
    g_free(tagger);
}

uint64_t tagger_fingerprint(void)
{
    const Resource *weights = resource_find(WEIGHTS);
    return hash_bytes(0, weights->text, weights->size);
}

/* Lines are never batched: the network scales its bytes to the largest value of a run, so a line
 * would be read a little differently for its neighbours. */
GArray *tagger_read(const Tagger *tagger, const char *line, size_t length, Tag column,
                    fire_error **err)
{
    size_t room = length + 2;
    g_autofree uint32_t *pieces = g_new(uint32_t, room);
    g_autofree Span *words = g_new(Span, room);
    size_t count = wordpiece_encode_words(tagger->tokenizer, line, length, pieces, words, room);

    g_autofree int64_t *tokens = g_new(int64_t, count);
    for (size_t p = 0; p < count; p++)
        tokens[p] = pieces[p];
    g_autofree PieceScores *scores = g_new(PieceScores, count);
    if (!network_run_tokens(tagger->network, tokens, count, (float *)scores,
                            sizeof *scores / sizeof(float), err))
        return NULL;
    return triplets_decode(&(ScoredLine){line, scores + 1, words + 1, count - 2}, column);
}
