/* BLEU (Papineni et al., 2002) is over the corpus, with clipped counts and no smoothing. ROUGE
 * (Lin, 2004) is a mean over pairs; unlike Lin's, ROUGE-N here is on sets of n-grams. */
#include "metrics/overlap.h"

#include "metrics/ngrams.h"

#include <math.h>

static double share(size_t part, size_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

static void add_bleu(OverlapSums *bleu, const GArray *output, const GArray *reference)
{
    bleu->output_words += output->len;
    bleu->reference_words += reference->len;
    for (size_t n = 1; n <= BLEU_ORDERS; n++) {
        g_autoptr(GArray) offered = ngrams_of(output, n);
        g_autoptr(GArray) wanted = ngrams_of(reference, n);
        bleu->matched[n - 1] += (double)ngrams_shared(offered, wanted);
        bleu->offered[n - 1] += offered->len;
    }
}

static double bleu_score(const OverlapSums *bleu, int orders)
{
    double logs = 0;
    for (int n = 0; n < orders; n++) {
        if (bleu->matched[n] == 0)
            return 0;
        logs += log(bleu->matched[n] / bleu->offered[n]);
    }
    double brevity = fmin(0, 1 - bleu->reference_words / bleu->output_words);
    return 100 * exp(logs / orders + brevity);
}

static Rouge rouge_n(const GArray *output, const GArray *reference, size_t n)
{
    g_autoptr(GArray) offered = ngrams_of(output, n);
    g_autoptr(GArray) wanted = ngrams_of(reference, n);
    ngrams_make_distinct(offered);
    ngrams_make_distinct(wanted);

    size_t shared = ngrams_shared(offered, wanted);
    double p = share(shared, offered->len), r = share(shared, wanted->len);
    return (Rouge){p, r, 2 * p * r / (p + r + 1e-8)};
}

/* One row of the usual table at a time. */
static size_t longest_common_subsequence(const GArray *a, const GArray *b)
{
    g_autofree size_t *row = g_new0(size_t, b->len + 1);
    for (size_t i = 0; i < a->len; i++) {
        size_t diagonal = 0;
        for (size_t j = 0; j < b->len; j++) {
            size_t above = row[j + 1];
            row[j + 1] = ngram_at(a, i) == ngram_at(b, j) ? diagonal + 1 : MAX(above, row[j]);
            diagonal = above;
        }
    }
    return row[b->len];
}

static Rouge rouge_l(const GArray *output, const GArray *reference)
{
    size_t shared = longest_common_subsequence(output, reference);
    if (shared == 0)
        return (Rouge){0};
    double p = share(shared, output->len), r = share(shared, reference->len);
    double beta = p / r;
    return (Rouge){p, r, (1 + beta * beta) * p * r / (r + beta * beta * p)};
}

OverlapSums overlap_of_pair(const char *output_text, const char *reference_text)
{
    g_autoptr(GArray) output = unigrams_of(output_text);
    g_autoptr(GArray) reference = unigrams_of(reference_text);
    OverlapSums sums = {.pairs = 1,
                        .rouge1 = rouge_n(output, reference, 1),
                        .rouge2 = rouge_n(output, reference, 2),
                        .rougeL = rouge_l(output, reference)};
    add_bleu(&sums, output, reference);
    return sums;
}

static Rouge rouge_sum(Rouge a, Rouge b)
{
    return (Rouge){a.precision + b.precision, a.recall + b.recall, a.f1 + b.f1};
}

void overlap_add(OverlapSums *sums, const OverlapSums *more)
{
    sums->pairs += more->pairs;
    sums->output_words += more->output_words;
    sums->reference_words += more->reference_words;
    for (size_t n = 0; n < BLEU_ORDERS; n++) {
        sums->matched[n] += more->matched[n];
        sums->offered[n] += more->offered[n];
    }
    sums->rouge1 = rouge_sum(sums->rouge1, more->rouge1);
    sums->rouge2 = rouge_sum(sums->rouge2, more->rouge2);
    sums->rougeL = rouge_sum(sums->rougeL, more->rougeL);
}

static Rouge rouge_mean(Rouge sum, double pairs)
{
    return (Rouge){100 * sum.precision / pairs, 100 * sum.recall / pairs, 100 * sum.f1 / pairs};
}

Overlap overlap_measure(const OverlapSums *sums)
{
    return (Overlap){bleu_score(sums, 1), bleu_score(sums, BLEU_ORDERS),
                     rouge_mean(sums->rouge1, sums->pairs), rouge_mean(sums->rouge2, sums->pairs),
                     rouge_mean(sums->rougeL, sums->pairs)};
}
